package otlp

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/cenkalti/backoff/v5"
	collector "go.opentelemetry.io/proto/slim/otlp/collector/trace/v1"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"

	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/jsonstr"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

const (
	protobufType = "application/x-protobuf"
	mostTries    = 5
	longestTrial = time.Minute
	longestReply = 4 << 20
	mostReasons  = 10
)

// Report is what became of the spans so far.
type Report struct {
	Accepted int      `json:"accepted"`
	Rejected int      `json:"rejected"`
	Requests int      `json:"requests"`          // without retries
	Reasons  []string `json:"reasons,omitempty"` // the endpoint's first distinct complaints and warnings
}

// Sender posts batches of spans, one at a time.
type Sender struct {
	Report
	FirstWait time.Duration                         // before a retry; it doubles each time
	OnRetry   func(cause error, wait time.Duration) // may be nil

	url    *url.URL
	header http.Header
	gzip   bool
	client *http.Client
}

// Endpoint is where spans go, without the parts that may hold credentials.
func (s *Sender) Endpoint() string { return withoutCredentials(s.url) }

func withoutCredentials(u *url.URL) string {
	return (&url.URL{Scheme: u.Scheme, Host: u.Host, Path: u.Path}).String()
}

// statusError is a reply other than success.
type statusError struct {
	code    int
	message string
	wait    error // a RetryAfterError, if the reply asks for one
}

func (e *statusError) Error() string {
	return strings.TrimSuffix(fmt.Sprintf("%d %s: %s", e.code, http.StatusText(e.code), e.message), ": ")
}

func (e *statusError) Unwrap() error { return e.wait }

// Send posts the body of an export request. Spans that the endpoint rejects are only counted;
// an error means that the next batch would fare no better.
func (s *Sender) Send(ctx context.Context, batch []byte) error {
	spans, err := countSpans(batch)
	if err != nil || spans == 0 {
		return err
	}
	if s.gzip {
		var packed bytes.Buffer
		packer := gzip.NewWriter(&packed)
		_, _ = packer.Write(batch) // a buffer does not fail
		_ = packer.Close()
		batch = packed.Bytes()
	} else {
		batch = bytes.Clone(batch) // the transport may go on reading after an early reply
	}
	waits := backoff.NewExponentialBackOff()
	waits.InitialInterval, waits.Multiplier = s.FirstWait, 2
	tries := 0
	s.Requests++
	try := func() (*collector.ExportTracePartialSuccess, error) {
		tries++
		return s.post(ctx, batch)
	}
	partial, err := backoff.Retry(ctx, try, backoff.WithBackOff(waits), backoff.WithMaxTries(mostTries),
		backoff.WithMaxElapsedTime(longestTrial), backoff.WithNotify(s.OnRetry))

	refusal, refused := errors.AsType[*statusError](err)
	switch {
	case err == nil:
		s.count(spans, int(min(max(partial.GetRejectedSpans(), 0), int64(spans))), partial.GetErrorMessage())
	case refused && slices.Contains(aboutTheBatch, refusal.code):
		s.count(spans, spans, refusal.Error())
	case tries > 1:
		return worded.New(text.SendFailedAfter, s.Endpoint(), tries, err)
	default:
		return worded.New(text.SendFailed, s.Endpoint(), err)
	}
	return nil
}

var (
	// The statuses that OTLP has a client retry.
	passing = []int{
		http.StatusTooManyRequests, http.StatusBadGateway, http.StatusServiceUnavailable, http.StatusGatewayTimeout,
	}
	aboutTheBatch = []int{http.StatusBadRequest, http.StatusRequestEntityTooLarge, http.StatusUnprocessableEntity}
)

func (s *Sender) count(spans, rejected int, reason string) {
	s.Accepted += spans - rejected
	s.Rejected += rejected
	reason = shorten(reason)
	if reason != "" && len(s.Reasons) < mostReasons && !slices.Contains(s.Reasons, reason) {
		s.Reasons = append(s.Reasons, reason)
	}
}

func shorten(message string) string {
	return jsonstr.Cut(strings.Join(strings.Fields(message), " "), 300)
}

func countSpans(batch []byte) (count int, err error) {
	var request collector.ExportTraceServiceRequest
	err = proto.Unmarshal(batch, &request)
	for _, resource := range request.GetResourceSpans() {
		for _, scope := range resource.GetScopeSpans() {
			count += len(scope.GetSpans())
		}
	}
	return count, err
}

func (s *Sender) post(ctx context.Context, body []byte) (*collector.ExportTracePartialSuccess, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, s.url.String(), bytes.NewReader(body))
	if err != nil {
		return nil, backoff.Permanent(err)
	}
	request.Header = s.header.Clone()
	response, err := s.client.Do(request)
	if err != nil {
		err = errors.Unwrap(err) // without the URL, whose query may hold a key
		_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
		if untrusted || errors.Is(err, http.ErrSchemeMismatch) {
			return nil, backoff.Permanent(err)
		}
		return nil, err
	}
	defer response.Body.Close()
	reply, err := io.ReadAll(io.LimitReader(response.Body, longestReply))
	if err != nil {
		return nil, err
	}
	return readReply(response, reply)
}

var errNotOTLP = worded.New(text.ReplyNotOTLP)

func readReply(response *http.Response, body []byte) (*collector.ExportTracePartialSuccess, error) {
	mediaType := response.Header.Get("Content-Type")
	isProtobuf, isPage := strings.HasPrefix(mediaType, protobufType), strings.HasPrefix(mediaType, "text/html")
	if response.StatusCode/100 == 2 {
		var reply collector.ExportTraceServiceResponse
		if isPage && len(body) > 0 || isProtobuf && proto.Unmarshal(body, &reply) != nil {
			return nil, backoff.Permanent(errNotOTLP)
		}
		return reply.GetPartialSuccess(), nil
	}
	refusal := &statusError{code: response.StatusCode}
	switch {
	case response.StatusCode/100 == 3:
		refusal.message = "redirects are not followed"
		if target, err := url.Parse(response.Header.Get("Location")); err == nil && target.String() != "" {
			// It may repeat our query.
			refusal.message += ", and this one leads to " + shorten(withoutCredentials(target))
		}
	case isProtobuf:
		refusal.message = shorten(statusMessage(body))
	case !isPage:
		refusal.message = shorten(string(body))
	}
	if !slices.Contains(passing, refusal.code) {
		return nil, backoff.Permanent(refusal)
	}
	if wait := retryAfter(response.Header.Get("Retry-After")); wait > 0 {
		refusal.wait = &backoff.RetryAfterError{Duration: wait}
		reason := cmp.Or(refusal.message, "busy")
		refusal.message = fmt.Sprintf("%s (it asks to wait %s)", reason, wait.Round(time.Second))
	}
	return nil, refusal
}

func retryAfter(header string) time.Duration {
	if seconds, err := strconv.ParseUint(header, 10, 31); err == nil {
		return time.Duration(seconds) * time.Second
	}
	date, _ := http.ParseTime(header) // anything else is long past
	return time.Until(date)
}

// statusMessage reads the message of a google.rpc.Status, whose own package would bring gRPC's with it.
func statusMessage(body []byte) string {
	const messageField = 2
	for len(body) > 0 {
		field, kind, length := protowire.ConsumeField(body)
		if length < 0 {
			break
		}
		if field == messageField && kind == protowire.BytesType {
			message, _ := protowire.ConsumeString(body[protowire.SizeTag(field):])
			return message
		}
		body = body[length:]
	}
	return ""
}
