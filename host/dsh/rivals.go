package dsh

import (
	"context"

	"github.com/dsh-retake/dsh-retake/shared/api"
)

// Rivals tells which of the plugins that we replace are active.
func (c *Client) Rivals(ctx context.Context) (api.Rivals, error) {
	return call[api.Rivals](ctx, c, "rivals", nil)
}
