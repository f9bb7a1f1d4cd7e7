package experiment

import (
	"context"
	"slices"
	"strings"

	"github.com/dsh-retake/dsh-retake/host/ask"
	"github.com/dsh-retake/dsh-retake/host/dsh"
	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/host/explain"
	"github.com/dsh-retake/dsh-retake/host/session"
	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/message"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// subject is the call that an experiment is about. It holds no file open.
type subject struct {
	id      string
	call    *dump.Call
	request *ask.Request
	options []dsh.Option // those that no edit changes
	pieces  []api.Piece

	original     api.Answer
	outputTokens int
}

// notResent are the options that an experiment sets itself or leaves out.
// Given a session's id, DSH would upload that session's log with the call, and append to it.
var notResent = []string{
	"provider", "model", "reasoningEffort", "system", "tools", "toolHistory", "sessionId", "signal",
}

func (l *Lab) subjectOf(id string, seq int) (*subject, error) {
	s, err := l.explainer.Open(id)
	if err != nil {
		return nil, err
	}
	defer s.Close()
	position, err := s.Find(seq)
	if err != nil {
		return nil, err
	}
	call := s.Calls[position]
	fields, err := s.Fields(call)
	if err == nil {
		err = new(dump.Verifier).Verify(s.Dump, call)
	}
	if err != nil {
		return nil, damaged(err)
	}

	seen := s.Seen(position)
	sub := &subject{id: id, call: call, pieces: seen.Pieces, original: originalOf(s.Dump, call)}
	if counted := s.Accounts[position].Tokens; counted != nil {
		sub.outputTokens = counted.Output
	} else if seen.Answer != nil {
		sub.outputTokens = seen.Answer.Tokens
	}
	stored := ask.Stored{Sections: s.Sections(call), SideCall: call.Purpose != "", Estimate: estimateTokens}
	for _, field := range fields {
		if field.Key == "toolHistory" {
			stored.ToolHistory = field.Raw
		} else if !slices.Contains(notResent, field.Key) {
			sub.options = append(sub.options, dsh.Option{Key: field.Key, Value: field.Raw})
		}
	}
	stored.Pieces, err = piecesOf(s, position, seen.Pieces)
	if err != nil {
		return nil, err
	}
	sub.request = ask.New(stored)
	return sub, nil
}

func damaged(cause error) error {
	return worded.Refuse(api.AskDamaged, text.RequestDamaged, cause)
}

func piecesOf(s *explain.Session, position int, described []api.Piece) ([]ask.Piece, error) {
	prompts := promptsOf(s, position)
	parts := s.Parts(s.Calls[position])
	pieces := make([]ask.Piece, len(described))
	for i := range pieces {
		object := parts.Entry(i).Object
		raw, err := s.Read(object)
		if err != nil {
			return nil, damaged(err)
		}
		pieces[i] = ask.Piece{Raw: raw, Tokens: described[i].Tokens, OwnPrompt: slices.Contains(prompts, object)}
	}
	return pieces, nil
}

// promptsOf lists what opened the turn of a conversation call, and what steered it.
func promptsOf(s *explain.Session, position int) []*dump.Object {
	turn := s.Turns.Of(position)
	if turn == nil || s.Calls[position].Purpose != "" {
		return nil
	}
	prompts := s.Prompts(turn)
	if turn.Opening >= 0 { // it may be no prompt, but a subagent's task or report
		prompts = append(prompts, s.Calls[turn.First].Message(turn.Opening))
	}
	return prompts
}

func estimateTokens(raw string) int {
	if strings.HasPrefix(raw, "[") {
		return session.TextTokens(raw)
	}
	m := message.Parse(raw)
	return session.MessageTokens(&m)
}

// Options tells what can be changed about a call.
func (l *Lab) Options(ctx context.Context, id string, seq int) (*api.AskOptions, error) {
	models, err := l.dsh.Models(ctx)
	if err != nil {
		return nil, err
	}
	s, err := l.subjectOf(id, seq)
	if err != nil {
		return nil, err
	}
	options := &api.AskOptions{Reply: api.Success, Used: s.used(), Models: models}
	options.Named = s.request.Named()
	options.Prompt = s.request.Prompt()
	return options, nil
}

func (s *subject) used() api.ForkModel {
	return api.ForkModel{Provider: s.call.Provider, Model: s.call.Model, Effort: s.call.Effort}
}

// Text is the text of a part that a replacement would replace.
func (l *Lab) Text(id string, seq int, part api.PartRef) (string, error) {
	s, err := l.subjectOf(id, seq)
	if err != nil {
		return "", err
	}
	words, err := s.request.Text(part)
	return words, refusalOf(err)
}
