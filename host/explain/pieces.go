package explain

import (
	"strings"

	"github.com/dsh-retake/dsh-retake/host/session"
	"github.com/dsh-retake/dsh-retake/shared/api"
)

// PieceOf describes one part of a request that Session.Parts laid out.
func PieceOf(c *session.Content) api.Piece {
	piece := api.Piece{Entry: c.Entry, Kind: c.Kind, Position: c.Index + 1, Tokens: tokensOf(c)}
	piece.Source = strings.Clone(piece.Source) // or the piece would keep its whole body in memory
	return piece
}

func tokensOf(c *session.Content) int {
	if c.Kind == api.KindTools {
		return session.TextTokens(c.Raw)
	}
	return session.MessageTokens(&c.Message)
}
