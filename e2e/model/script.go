package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// A step is the script for one model call. The last step of a turn has no tool.
type step struct {
	tool      string
	arguments string

	say     string
	whens   []when
	length  int
	chunks  int
	delayMS int

	failStatus int
	flaky      int
	cut, hang  bool

	usage              *usage
	noUsage, cacheMiss bool
	idleMinutes        int
}

// A when is a reply for a request that holds all of some texts.
type when struct {
	texts []string
	say   string
}

// parseScript returns the steps that a prompt asks for, and the prompt without its directives.
func parseScript(prompt string) (steps []step, prose string, err error) {
	directives, prose := splitDirectives(prompt)
	var next step
	for _, directive := range directives {
		if err := next.apply(directive); err != nil {
			return nil, "", fmt.Errorf("directive %q: %w", directive, err)
		}
		if next.tool != "" {
			steps = append(steps, next)
			next = step{}
		}
	}
	return append(steps, next), prose, nil
}

func (s *step) apply(directive string) (err error) {
	name, value, _ := strings.Cut(directive, " ")
	switch name {
	case "bash":
		s.call("bash", object{"command": value, "description": "Run " + excerpt(value, 40)})
	case "subagent":
		s.call("subagent", object{"prompt": value, "description": "Delegated task"})
	case "tool":
		s.tool, s.arguments, _ = strings.Cut(value, " ")
		if !json.Valid([]byte(s.arguments)) {
			err = errors.New("arguments are not JSON")
		}
	case "say":
		s.say = value
	case "when":
		texts, say, found := strings.Cut(value, " => ")
		if !found {
			err = errors.New("want TEXT => REPLY")
		}
		s.whens = append(s.whens, when{strings.Split(texts, " && "), say})
	case "idle":
		s.idleMinutes, err = parsePositive(value)
	case "long":
		s.length, err = parsePositive(value)
	case "chunks":
		s.chunks, err = parsePositive(value)
	case "slow":
		s.delayMS, err = parsePositive(value)
	case "fail":
		s.failStatus, _ = strconv.Atoi(value) // 0 if it is no number
		if s.failStatus < 400 || s.failStatus > 599 {
			err = errors.New("want a status from 400 to 599")
		}
	case "flaky":
		s.flaky = 1
		if value != "" {
			s.flaky, err = parsePositive(value)
		}
	case "cut":
		s.cut = true
	case "hang":
		s.hang = true
	case "usage":
		err = json.Unmarshal([]byte(value), &s.usage)
	case "no-usage":
		s.noUsage = true
	case "cache-miss":
		s.cacheMiss = true
	default:
		err = errors.New("unknown name")
	}
	return err
}

func (s *step) call(tool string, arguments object) {
	s.tool, s.arguments = tool, string(encode(arguments))
}

func parsePositive(text string) (int, error) {
	n, err := strconv.Atoi(text)
	if err != nil || n <= 0 {
		return 0, errors.New("want a positive number")
	}
	return n, nil
}

// splitDirectives separates the outermost [[...]] spans from the text around them.
func splitDirectives(text string) (directives []string, prose string) {
	var words []string
	for {
		start := strings.Index(text, "[[")
		if start < 0 {
			break
		}
		length := bracketedLength(text[start:])
		if length < 0 {
			break
		}
		words = append(words, strings.Fields(text[:start])...)
		directives = append(directives, text[start+2:start+length-2])
		text = text[start+length:]
	}
	return directives, strings.Join(append(words, strings.Fields(text)...), " ")
}

// bracketedLength measures text up to the bracket that closes its first, or returns -1.
func bracketedLength(text string) int {
	depth := 0
	for i, r := range text {
		switch r {
		case '[':
			depth++
		case ']':
			depth--
			if depth == 0 {
				return i + 1
			}
		}
	}
	return -1
}
