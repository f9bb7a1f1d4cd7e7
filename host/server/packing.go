package server

import (
	"errors"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/dsh-retake/dsh-retake/host/packing"
	"github.com/dsh-retake/dsh-retake/shared/api"
)

func (s *Server) packingOffer(c echo.Context) error {
	offer, err := s.Packer.Offer(c.Request().Context())
	if err != nil {
		return err
	}
	return reply(c, offer)
}

func (s *Server) packIdle(c echo.Context) error {
	var request api.PackRequest
	err := readBody(c, &request)
	if err != nil {
		return err
	}
	ctx, work, err := s.jobs.Start(c.Request().Context(), request.Job)
	if err != nil {
		return err
	}
	defer work.End()
	packed, err := s.Packer.PackIdle(ctx, work.Advance)
	if errors.Is(err, packing.ErrOtherWriter) {
		return &failure{http.StatusConflict, api.CodeOtherWriter, err}
	}
	if err != nil {
		return err
	}
	if request.KeepPacking {
		err = s.Library.Settings.ChangeCapture(api.CaptureChange{PackIdle: new(true)})
		if err != nil {
			return &failure{http.StatusInternalServerError, api.CodeWrite, err}
		}
	}
	return reply(c, packed)
}
