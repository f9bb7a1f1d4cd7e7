package server

import (
	"time"

	"github.com/labstack/echo/v4"

	"github.com/dsh-retake/dsh-retake/host/prices"
	"github.com/dsh-retake/dsh-retake/host/vendors"
	"github.com/dsh-retake/dsh-retake/shared/api"
)

func (s *Server) prices(c echo.Context) error {
	table := prices.Load(s.Library.Settings)
	return reply(c, api.Prices{
		Reply:   api.Success,
		Table:   table.PriceTable,
		Pending: table.Pending(time.Now()),
		Path:    prices.Path(s.Library.Settings),
		Problem: table.Pricing().Problem,
		Presets: prices.Presets(),
		Catalog: prices.Catalog(),
		InUse:   table.UsesCatalog(),
		Vendors: vendors.Names(),
	})
}

func (s *Server) savePrices(c echo.Context) error {
	var source api.PriceTable
	if err := readBody(c, &source); err != nil {
		return err
	}
	table, err := prices.Load(s.Library.Settings).Revise(source, time.Now())
	if err != nil {
		return badInput(err)
	}
	if err := table.Save(s.Library.Settings); err != nil {
		return err
	}
	return s.prices(c)
}
