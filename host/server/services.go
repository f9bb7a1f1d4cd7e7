package server

import (
	"github.com/dsh-retake/dsh-retake/host/dsh"
	"github.com/dsh-retake/dsh-retake/host/experiment"
	"github.com/dsh-retake/dsh-retake/host/explain"
	"github.com/dsh-retake/dsh-retake/host/export"
	"github.com/dsh-retake/dsh-retake/host/findings"
	"github.com/dsh-retake/dsh-retake/host/fork"
	"github.com/dsh-retake/dsh-retake/host/inspector"
	"github.com/dsh-retake/dsh-retake/host/library"
	"github.com/dsh-retake/dsh-retake/host/link"
	"github.com/dsh-retake/dsh-retake/host/packing"
	"github.com/dsh-retake/dsh-retake/host/rebuild"
)

// Services do the work behind the routes. A host has one of each.
type Services struct {
	Library   *library.Library
	DSH       *dsh.Client
	Explainer *explain.Explainer
	Lab       *experiment.Lab
	Exporter  *export.Exporter
	Finder    *findings.Finder
	Forker    *fork.Forker
	Inspector *inspector.Inspector
	Packer    *packing.Packer
	Rebuilder *rebuild.Rebuilder
}

// NewServices makes the services over a library. Without a link, those that need DSH say so.
func NewServices(lib *library.Library, toDSH *link.Link) Services {
	client := dsh.New(toDSH)
	explainer := explain.New(lib)
	return Services{
		Library:   lib,
		DSH:       client,
		Explainer: explainer,
		Lab:       experiment.New(lib, explainer, client),
		Exporter:  export.New(lib),
		Finder:    findings.New(lib),
		Forker:    fork.New(client, lib.Settings.Home),
		Inspector: inspector.New(lib.Settings.Home, toDSH),
		Packer:    packing.New(lib, client),
		Rebuilder: rebuild.New(client, lib),
	}
}
