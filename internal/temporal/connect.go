package temporal

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"time"

	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/contrib/envconfig"
	"go.temporal.io/sdk/log"
)

// ErrUnavailable marks an error after which no job can run: there is no matching worker, or no server.
var ErrUnavailable = errors.New("cannot run on Temporal")

// Config is what a coordinator or a worker is told. The namespace, TLS and API keys follow the SDK's own settings.
type Config struct {
	// Address overrides the SDK's own settings unless it is empty.
	Address string
	// Toolchain is one readable line. A job goes only to a worker whose line is the coordinator's.
	Toolchain string
	// Wait is how long a coordinator goes on with no matching worker.
	Wait time.Duration
	// Logf gets one line a call, from many goroutines. It may be nil.
	Logf func(format string, args ...any)
}

// server is a connection to Temporal. Its Address is the one in use, and its Logf is never nil.
type server struct {
	Config
	client client.Client
}

// connect dials the server, and makes sure that it answers.
func connect(ctx context.Context, config Config) (*server, error) {
	options, err := envconfig.LoadDefaultClientOptions()
	if err != nil {
		const remedy = "check the TEMPORAL_* variables and temporal.toml"
		return nil, fmt.Errorf("reading Temporal's settings: %w\n  %s", err, remedy)
	}
	config.Address = cmp.Or(config.Address, options.HostPort, client.DefaultHostPort)
	if config.Logf == nil {
		config.Logf = func(string, ...any) {}
	}
	options.HostPort = config.Address
	handler := slog.NewTextHandler(logWriter(config.Logf), &slog.HandlerOptions{Level: slog.LevelWarn})
	options.Logger = log.NewStructuredLogger(slog.New(handler))

	s := &server{Config: config}
	s.client, err = client.DialContext(ctx, options)
	if err != nil {
		return nil, s.unavailable(err)
	}
	// Dialling does not show a namespace that is missing, or closed to us.
	if _, err := s.pollers(ctx, presenceQueue); err != nil {
		s.client.Close()
		return nil, err
	}
	return s, nil
}

// unavailable explains a request that the server did not answer, or refused.
func (s *server) unavailable(err error) error {
	return fmt.Errorf("%w: the server at %s: %w\n"+
		"  check that it is running, and the address, namespace, TLS and API key (TEMPORAL_* or temporal.toml)",
		ErrUnavailable, s.Address, err)
}

// logWriter takes the SDK's log, which would otherwise go to standard output.
type logWriter func(format string, args ...any)

func (logf logWriter) Write(line []byte) (int, error) {
	logf("temporal: %s", strings.TrimSpace(string(line)))
	return len(line), nil
}
