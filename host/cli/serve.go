package cli

import (
	"context"
	"encoding/json"
	"log"
	"os"
	"os/signal"
	"runtime"
	"syscall"

	"github.com/dsh-retake/dsh-retake/host/capture"
	"github.com/dsh-retake/dsh-retake/host/dump"
	"github.com/dsh-retake/dsh-retake/host/link"
	"github.com/dsh-retake/dsh-retake/host/server"
)

// ballast is never written, so it takes no memory itself. It lets that much more garbage gather between collections,
// which would otherwise come every few dozen calls. A higher GOGC would multiply a large heap too.
func ballast() []byte { return make([]byte, 4<<20) }

// finishDeletes completes what a host that was killed left half deleted.
func finishDeletes(store dump.Store) {
	err := store.FinishDeletes()
	if err != nil {
		log.Print(err)
	}
}

type serveCommand struct {
	Port uint16 `help:"Loopback port to listen on. By default the system picks one." zh:"要监听的本机回环端口。默认由系统选择。"`
}

func (*serveCommand) usage() usage {
	return usage{examples: []string{"serve --port 8123", "serve --dir ./llm-dumps"}}
}

func (c *serveCommand) Run(a *app) error {
	stopped, stop := interruptible()
	defer stop()
	defer runtime.KeepAlive(ballast())
	go finishDeletes(a.library.Store())
	api := server.New(server.NewServices(a.library, nil))
	url, err := api.Listen(int(c.Port))
	if err != nil {
		return err
	}
	if err := json.NewEncoder(a.out.raw).Encode(struct {
		URL   string `json:"url"`
		Token string `json:"token"`
	}{url, api.Token}); err != nil {
		return err
	}
	<-stopped.Done()
	return nil
}

type linkCommand struct{}

func (*linkCommand) Run(a *app) error {
	// Ctrl+C and a service manager signal DSH's whole process group. The host
	// outlasts them to store what DSH still sends, and ends with its input.
	// They are caught, since a file manager started from here would inherit ignoring them.
	signal.Notify(make(chan os.Signal, 1), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGPIPE)
	dsh := link.New(os.Stdout)
	calls := capture.Attach(dsh, a.library)
	defer runtime.KeepAlive(ballast())
	go finishDeletes(a.library.Store())
	services := server.NewServices(a.library, dsh)
	linked, unlink := context.WithCancel(context.Background())
	defer unlink()
	go services.Packer.KeepPacking(linked)
	api := server.New(services)
	url, err := api.Listen(0)
	if err != nil {
		return err
	}
	dsh.Send(map[string]any{"type": "hello", "url": url, "token": api.Token, "routes": api.Routes})
	err = dsh.Serve(link.Stdin(), dump.MaxLine)
	if err != nil {
		return err // DSH sends its open calls again to the next host
	}
	return calls.Close()
}
