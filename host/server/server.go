// Package server is the host's HTTP API. It listens on loopback only and wants
// a token that is new at each launch.
package server

import (
	"crypto/rand"
	"crypto/subtle"
	"fmt"
	"mime"
	"net"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/dsh-retake/dsh-retake/host/job"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// MaxBody is the longest request body that is read.
const MaxBody = 16 << 20

// Server answers the routes under api.Prefix.
type Server struct {
	Token  string
	Routes []string // names under api.Prefix

	Services
	echo          *echo.Echo
	jobs          *job.Registry
	formatWarning sync.Once

	// Queues for routes where only some requests take long. A route that always does gets its queue from long.
	experimenting job.Queue
	masking       job.Queue
}

// New returns a server of the route table.
func New(services Services) *Server {
	s := &Server{Token: rand.Text(), Services: services, echo: echo.New(), jobs: job.NewRegistry()}
	s.echo.HTTPErrorHandler = replyWithError
	s.echo.Pre(s.guard)
	for _, r := range s.routes() {
		s.Routes = append(s.Routes, r.name)
		s.echo.Add(r.method, "/"+api.Prefix+r.name, r.handler)
	}
	s.warnOfFormat(s.Library.Compatibility())
	return s
}

// ServeHTTP implements http.Handler.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.echo.ServeHTTP(w, r) }

// Listen serves on a loopback port (0 for any) until the process ends, and returns the base URL.
func (s *Server) Listen(port int) (string, error) {
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: port})
	if err != nil {
		return "", err
	}
	web := &http.Server{Handler: s, ReadHeaderTimeout: 10 * time.Second}
	go web.Serve(listener) //nolint:errcheck // It ends only with the process.
	return fmt.Sprintf("http://%s", listener.Addr()), nil
}

// guard sets the headers of every reply, checks the token, and lets only JSON of a bounded size be posted.
func (s *Server) guard(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		request, header := c.Request(), c.Response().Header()
		header.Set("Cache-Control", "no-store")
		header.Set("Referrer-Policy", "no-referrer")
		header.Set("X-Content-Type-Options", "nosniff")

		token, isBearer := strings.CutPrefix(request.Header.Get("Authorization"), "Bearer ")
		if !isBearer || subtle.ConstantTimeCompare([]byte(token), []byte(s.Token)) != 1 {
			return fail(http.StatusUnauthorized, api.CodeUnauthorized, text.BadToken)
		}
		if request.Method == http.MethodPost {
			mediaType, _, _ := mime.ParseMediaType(request.Header.Get("Content-Type"))
			if mediaType != "application/json" {
				return fail(http.StatusUnsupportedMediaType, api.CodeBadRequest, text.NotJSONPost)
			}
			if request.ContentLength > MaxBody {
				return &http.MaxBytesError{Limit: MaxBody}
			}
			request.Body = http.MaxBytesReader(c.Response().Writer, request.Body, MaxBody)
		}
		return next(c)
	}
}
