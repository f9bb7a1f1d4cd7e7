package server

import (
	"context"
	"errors"
	"io"
	"net/http"
	"strconv"

	"github.com/labstack/echo/v4"

	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/host/export"
	"github.com/dsh-retake/dsh-retake/host/export/jsonform"
	"github.com/dsh-retake/dsh-retake/host/settings"
	"github.com/dsh-retake/dsh-retake/host/wire"
	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// exporting is the handler of a route that exports what plan selects.
func (s *Server) exporting(plan func(*api.ExportRequest) (*export.Export, error)) echo.HandlerFunc {
	return func(c echo.Context) error {
		var request api.ExportRequest
		if err := readBody(c, &request); err != nil {
			return err
		}
		ctx, work, err := s.jobs.Start(c.Request().Context(), request.Job)
		if err != nil {
			return err
		}
		defer work.End()

		x, err := plan(&request)
		if err != nil {
			return exportFailure(err)
		}
		defer x.Close()
		if x.PromptID != "" && s.Forker.Superseded(ctx, request.ID, x.PromptID) {
			return exportFailure(export.ErrNotCaptured)
		}
		if request.Deliver == api.DeliverEstimate {
			return reply(c, x.Estimate())
		}
		x.Progress = work.Advance
		result, err := s.deliver(ctx, c, x, request.Deliver)
		if err != nil {
			return exportFailure(err)
		}
		// With a broken config.json, the exports folder may not be the one that the user chose.
		if _, err := s.Library.Settings.Root(); err != nil {
			result.Warning = api.JoinProblems("\n", result.Warning, worded.Problem(err))
		}
		work.Publish(result)
		if request.Deliver == api.DeliverReply {
			return nil // the export was the reply
		}
		return reply(c, result)
	}
}

func (s *Server) deliver(ctx context.Context, c echo.Context, x *export.Export, to string) (*api.ExportResult, error) {
	switch to {
	case "", api.DeliverFolder:
		root, _ := s.Library.Settings.Root() // the overview reports a broken config.json
		return x.Save(ctx, settings.ExportsDir(root))
	case api.DeliverReview:
		return x.Stream(ctx, io.Discard)
	case api.DeliverReply:
		if err := x.Prepare(ctx); err != nil {
			return nil, err
		}
		c.Response().Header().Set(api.EstimateHeader, strconv.FormatInt(x.Estimate().Bytes, 10))
		offerDownload(c, x.Name(), textType)
		return x.Stream(ctx, c.Response())
	default:
		return nil, badRequest(text.BadDelivery, to)
	}
}

func exportFailure(err error) error {
	if _, hasStatus := errors.AsType[*failure](err); hasStatus || errors.Is(err, dump.ErrInvalidID) {
		return err
	}
	status, code := http.StatusInternalServerError, api.CodeWrite
	if refused := worded.Code(err); refused != "" {
		status, code = http.StatusConflict, refused
	}
	switch {
	case errors.Is(err, export.ErrNoFolder):
		status = http.StatusNotFound
	case errors.Is(err, export.ErrNoneSelected), errors.Is(err, settings.ErrTooManyTerms):
		status, code = http.StatusBadRequest, api.CodeBadRequest
	case errors.Is(err, export.ErrNoneFound):
		status, code = http.StatusNotFound, api.CodeNotFound
	case errors.Is(err, wire.ErrNotKept), errors.Is(err, jsonform.ErrBodyNotWhole), errors.Is(err, dump.ErrBodyDamaged):
		status, code = http.StatusConflict, api.CodeNoBody
	case errors.Is(err, settings.ErrTermsUnreadable):
		code = api.CodePrefs
	case errors.Is(err, context.Canceled):
		return fail(http.StatusConflict, api.CodeCancelled, text.ExportWasCancelled)
	}
	return &failure{status, code, err}
}
