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

// ballast makes a small heap look larger, or the garbage collector would run every few dozen calls. It is never
// written, so it takes no real memory. A higher GOGC would do the same, but would also multiply a large heap.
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
	httpServer := server.New(server.NewServices(a.library, nil))
	url, err := httpServer.Listen(int(c.Port))
	if err != nil {
		return err
	}
	address := struct {
		URL   string `json:"url"`
		Token string `json:"token"`
	}{url, httpServer.Token}
	if err := json.NewEncoder(a.out.raw).Encode(address); err != nil {
		return err
	}
	<-stopped.Done()
	return nil
}

type linkCommand struct{}

func (*linkCommand) Run(a *app) error {
	// Ctrl+C and a service manager signal DSH's whole process group. The host must live on to store what DSH still
	// sends, so it ends only when its input closes. signal.Ignore would not do: a file manager that is started from
	// here would then ignore these signals too.
	signal.Notify(make(chan os.Signal, 1), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGPIPE)
	toDSH := link.New(os.Stdout)
	calls := capture.Attach(toDSH, a.library)
	defer runtime.KeepAlive(ballast())
	go finishDeletes(a.library.Store())
	services := server.NewServices(a.library, toDSH)
	linked, unlink := context.WithCancel(context.Background())
	defer unlink()
	go services.Packer.KeepPacking(linked)
	httpServer := server.New(services)
	url, err := httpServer.Listen(0)
	if err != nil {
		return err
	}
	toDSH.Send(map[string]any{"type": "hello", "url": url, "token": httpServer.Token, "routes": httpServer.Routes})
	err = toDSH.Serve(link.Stdin(), dump.MaxLine)
	if err != nil {
		return err // DSH sends its open calls again to the next host
	}
	return calls.Close()
}
