package otlp

import (
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"strconv"
	"strings"
	"time"

	"golang.org/x/net/http/httpguts"

	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

const (
	generalPrefix = "OTEL_EXPORTER_OTLP_"
	tracesPrefix  = generalPrefix + "TRACES_"
	tracesPath    = "v1/traces"
)

// variable reads an exporter's variable. The one for traces wins over the general one.
func variable(suffix string) (name, value string) {
	for _, name = range []string{tracesPrefix + suffix, generalPrefix + suffix} {
		value = strings.TrimSpace(os.Getenv(name))
		if value != "" {
			break
		}
	}
	return name, value
}

// pairs reads key=value,key=value with percent-encoded values. Its error quotes nothing, since these hold credentials.
func pairs(name, list string) (map[string]string, error) {
	found := map[string]string{}
	for i, pair := range strings.Split(list, ",") {
		if strings.TrimSpace(pair) == "" {
			continue
		}
		key, encoded, ok := strings.Cut(pair, "=")
		value, err := url.PathUnescape(strings.TrimSpace(encoded))
		key = strings.TrimSpace(key)
		if !ok || key == "" || err != nil {
			return nil, worded.New(text.BadOTLPItem, name, i+1)
		}
		found[key] = value
	}
	return found, nil
}

// ResourceFromEnvironment reads OTEL_RESOURCE_ATTRIBUTES and OTEL_SERVICE_NAME.
func ResourceFromEnvironment() (Resource, error) {
	const name = "OTEL_RESOURCE_ATTRIBUTES"
	resource, err := pairs(name, os.Getenv(name))
	if err == nil {
		resource[serviceName] = cmp.Or(os.Getenv("OTEL_SERVICE_NAME"), resource[serviceName])
	}
	return resource, err
}

// NewSender prepares to send to endpoint or, if that is "", to the one that the environment names. There is no default.
func NewSender(endpoint string) (*Sender, error) {
	s := &Sender{FirstWait: 500 * time.Millisecond, header: http.Header{}}
	trust := new(tls.Config)
	transport := &http.Transport{Proxy: http.ProxyFromEnvironment, ForceAttemptHTTP2: true, TLSClientConfig: trust}
	s.client = &http.Client{
		Transport: transport, Timeout: 10 * time.Second,
		// Neither spans nor credentials go anywhere that the user did not name.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	err := errors.Join(s.readEndpoint(endpoint), s.readHeaders(), s.readOptions(), readCertificates(trust))
	if err != nil {
		return nil, err
	}
	return s, nil
}

func (s *Sender) readEndpoint(endpoint string) (err error) {
	source := "" // the variable that names it
	if endpoint == "" {
		source, endpoint = variable("ENDPOINT")
		if endpoint == "" {
			return worded.New(text.NoEndpoint, source)
		}
		if name, protocol := variable("PROTOCOL"); protocol != "" && protocol != "http/protobuf" {
			return worded.New(text.BadOTLPProtocol, name, protocol)
		}
	}
	s.url, err = url.Parse(endpoint)
	if err != nil || s.url.Host == "" || (s.url.Scheme != "http" && s.url.Scheme != "https") {
		if source == "" {
			return worded.New(text.BadEndpoint, text.TheEndpoint)
		}
		return worded.New(text.BadEndpoint, source)
	}
	if source != tracesPrefix+"ENDPOINT" && !strings.HasSuffix(s.url.Path, "/"+tracesPath) {
		s.url = s.url.JoinPath(tracesPath)
	}
	return nil
}

func (s *Sender) readHeaders() error {
	name, list := variable("HEADERS")
	headers, err := pairs(name, list)
	for key, value := range headers {
		if !httpguts.ValidHeaderFieldName(key) || !httpguts.ValidHeaderFieldValue(value) {
			return worded.New(text.BadOTLPHeader, name)
		}
		s.header.Set(key, value)
	}
	s.header.Set("Content-Type", protobufType)
	s.header.Set("User-Agent", cmp.Or(s.header.Get("User-Agent"), "dsh-retake"))
	return err
}

func (s *Sender) readOptions() error {
	if name, digits := variable("TIMEOUT"); digits != "" {
		ms, err := strconv.ParseUint(digits, 10, 31)
		if err != nil {
			return worded.New(text.BadOTLPTimeout, name, digits)
		}
		s.client.Timeout = time.Duration(ms) * time.Millisecond
	}
	switch name, compression := variable("COMPRESSION"); strings.ToLower(compression) {
	case "gzip":
		s.gzip = true
		s.header.Set("Content-Encoding", "gzip")
	case "", "none":
	default:
		return worded.New(text.BadOTLPCompression, name, compression)
	}
	return nil
}

func readCertificates(config *tls.Config) error {
	if name, path := variable("CERTIFICATE"); path != "" {
		pem, err := os.ReadFile(path)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		config.RootCAs = x509.NewCertPool()
		if !config.RootCAs.AppendCertsFromPEM(pem) {
			return worded.New(text.NoCertificate, name, path)
		}
	}
	certificateName, certificate := variable("CLIENT_CERTIFICATE")
	if keyName, key := variable("CLIENT_KEY"); certificate+key != "" {
		pair, err := tls.LoadX509KeyPair(certificate, key)
		if err != nil {
			return worded.New(text.InBoth, certificateName, keyName, err)
		}
		config.Certificates = []tls.Certificate{pair}
	}
	return nil
}
