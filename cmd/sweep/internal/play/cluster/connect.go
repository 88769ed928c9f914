package cluster

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"os"
	"slices"
	"strings"
	"sweep/cmd/sweep/internal/model/words"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// Access says how to reach a NATS server. Any field may hold a secret, if only
// by mistake, so no message quotes one.
type Access struct {
	URL                   string // or several, with commas between
	User, Password, Token string // a User with no Password is a token
	// These are the paths of files.
	Creds, NKey, Cert, Key, CA string
	// TLSFirst is for a server with handshake_first, which says nothing until then.
	TLSFirst bool
}

// Check finds what is wrong with a, short of connecting.
func (a *Access) Check() error {
	_, badURL := a.hosts()
	_, err := a.options()
	return cmp.Or(badURL, err)
}

// hosts returns the servers' addresses without their credentials. It is strict
// because the client falls back on this machine when a URL has no host, and
// takes the start of a badly escaped secret for one.
func (a *Access) hosts() (string, error) {
	var hosts []string
	for address := range strings.SplitSeq(a.URL, ",") {
		address = strings.TrimSpace(address)
		if !strings.Contains(address, "://") {
			address = "nats://" + address
		}
		u, err := url.Parse(address)
		if err != nil || u.Hostname() == "" || !slices.Contains([]string{"nats", "tls", "ws", "wss"}, u.Scheme) ||
			strings.Contains(u.Path+u.RawQuery+u.Fragment, "@") || strings.Contains(a.URL, "@") && u.User == nil {
			return "", errors.New("--nats needs a URL such as nats://HOST:4222, tls://HOST:4222 or nats://TOKEN@HOST:4222; " +
				"a secret with punctuation in it must be percent-encoded, or go in NATS_TOKEN or NATS_PASSWORD")
		}
		hosts = append(hosts, u.Host)
	}
	return strings.Join(hosts, ", "), nil
}

func (a *Access) options() (options []nats.Option, err error) {
	for _, file := range [][2]string{{"creds", a.Creds}, {"nkey", a.NKey}, {"cert", a.Cert}, {"key", a.Key}, {"ca", a.CA}} {
		name, path := file[0], file[1]
		if path == "" {
			continue
		}
		_, err := os.Stat(path)
		if failure, ok := errors.AsType[*fs.PathError](err); ok {
			return nil, fmt.Errorf("--nats-%s or NATS_%s must be the path of a file: %w", name, strings.ToUpper(name), failure.Err)
		}
	}
	if (a.Cert == "") != (a.Key == "") {
		return nil, errors.New("a client certificate needs both --nats-cert and --nats-key, or NATS_CERT and NATS_KEY")
	}
	if a.Password != "" {
		options = append(options, nats.UserInfo(a.User, a.Password))
	} else {
		options = append(options, nats.Token(cmp.Or(a.Token, a.User)))
	}
	if a.Creds != "" {
		options = append(options, nats.UserCredentials(a.Creds))
	}
	if a.NKey != "" {
		option, err := nats.NkeyOptionFromSeed(a.NKey)
		if err != nil {
			return nil, fmt.Errorf("--nats-nkey or NATS_NKEY must name a file with a user's seed: %w", err)
		}
		options = append(options, option)
	}
	if a.Cert != "" {
		options = append(options, nats.ClientCert(a.Cert, a.Key))
	}
	if a.CA != "" {
		options = append(options, nats.RootCAs(a.CA))
	}
	if a.TLSFirst {
		options = append(options, nats.TLSHandshakeFirst())
	}
	return options, nil
}

// requestTime limits connecting, and each request to the server.
const requestTime = 4 * time.Second

// pingInterval decides how soon a server whose host has lost power is given up, since that
// closes no connection. The client does so when a third ping is due, with two unanswered.
const pingInterval = 3 * beat

// electionTime is how long the servers of a NATS cluster get to choose a new leader.
const electionTime = 20 * time.Second

// withoutDeadline returns a context that ends with ctx, but shows no deadline. The
// client would wait until that for a lost request, and not for requestTime.
func withoutDeadline(ctx context.Context) (context.Context, context.CancelCauseFunc) {
	open, end := context.WithCancelCause(context.WithoutCancel(ctx))
	detach := context.AfterFunc(ctx, func() { end(context.Cause(ctx)) })
	return open, func(cause error) {
		detach()
		end(cause)
	}
}

// A link is a connection that outlasts its server's restarts.
type link struct {
	*nats.Conn
	js    jetstream.JetStream
	hosts string
	// back has a value after a reconnection, in which messages may have been lost.
	back chan struct{}
}

// dial connects, or says why not. It calls fail, which must end ctx, if the server
// denies a subject that is needed, or ends the connection for good, as it does when
// credentials stop being valid.
func dial(ctx context.Context, access *Access, name string, notify words.Notify, fail func(error)) (*link, error) {
	hosts, badURL := access.hosts()
	options, err := access.options()
	if err := cmp.Or(badURL, err); err != nil {
		return nil, err
	}
	l := &link{hosts: hosts, back: make(chan struct{}, 1)}
	var complaints sync.Map
	l.Conn, err = nats.Connect(access.URL, append(options,
		nats.Name(name), nats.Timeout(requestTime), nats.PingInterval(pingInterval), nats.NoCallbacksAfterClientClose(),
		// Whatever would wait in a buffer is out of date by the time it is sent.
		nats.MaxReconnects(-1), nats.ReconnectWait(beat/2), nats.ReconnectBufSize(-1),
		nats.DisconnectErrHandler(func(*nats.Conn, error) {
			notify.Progressf("Lost the NATS server at %s; waiting for it to come back.", hosts)
		}),
		nats.ReconnectHandler(func(*nats.Conn) {
			notify.Progressf("The NATS server is back.")
			select {
			case l.back <- struct{}{}:
			default:
			}
		}),
		nats.ClosedHandler(func(nc *nats.Conn) { fail(explain(hosts, cmp.Or(nc.LastError(), nats.ErrConnectionClosed))) }),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) {
			if deniesWhatIsNeeded(err) {
				fail(explain(hosts, err))
			} else if _, said := complaints.LoadOrStore(err.Error(), true); !said {
				notify.Warnf("%v", err)
			}
		}),
	)...)
	if err != nil {
		return nil, explain(hosts, err)
	}
	if version := l.ConnectedServerVersion(); isTooOld(version) {
		l.Close()
		return nil, fmt.Errorf("the NATS server at %s has version %s; install 2.9 or later", hosts, version)
	}
	l.js, _ = jetstream.New(l.Conn, jetstream.WithDefaultTimeout(requestTime)) // the option is valid
	err = l.outlastElection(ctx, func() error {
		_, err := l.js.AccountInfo(ctx)
		return err
	})
	if err != nil {
		l.Close()
		return nil, cmp.Or(context.Cause(ctx), explain(hosts, err))
	}
	return l, nil
}

// isTooOld reports whether a server is older than the JetStream client supports.
func isTooOld(version string) bool {
	var major, minor int
	_, err := fmt.Sscanf(version, "%d.%d", &major, &minor)
	return err == nil && cmp.Or(major-2, minor-9) < 0
}

// outlastElection repeats a request for as long as a NATS cluster may be without a leader.
func (l *link) outlastElection(ctx context.Context, request func() error) error {
	start := time.Now()
	for {
		err := request()
		unanswered := errors.Is(err, context.DeadlineExceeded) || errors.Is(err, errNoLeader)
		if !unanswered || l.ConnectedClusterName() == "" || time.Since(start) > electionTime || !pause(ctx, retryPause) {
			return err
		}
	}
}

// errNoLeader is a cluster's answer to any request during an election.
var errNoLeader = &jetstream.APIError{ErrorCode: 10008}

// spareSubjects begin those that only save time or tidy up.
var spareSubjects = []string{helloSubject, runID("").alive(), "$JS.API.STREAM.NAMES", "$JS.API.STREAM.DELETE."}

// deniesWhatIsNeeded goes by the server's words, which alone name the subject.
func deniesWhatIsNeeded(err error) bool {
	spare := slices.ContainsFunc(spareSubjects, func(subject string) bool { return strings.Contains(err.Error(), `"`+subject) })
	return errors.Is(err, nats.ErrPermissionViolation) && !spare
}

func explain(hosts string, err error) error {
	switch {
	case errors.Is(err, nats.ErrAuthorization) || strings.Contains(strings.ToLower(err.Error()), nats.AUTHORIZATION_ERR):
		return fmt.Errorf("the NATS server at %s refused the credentials; give the right ones in the URL, "+
			"or in NATS_TOKEN, NATS_USER and NATS_PASSWORD, NATS_CREDS or NATS_NKEY", hosts)
	case errors.Is(err, nats.ErrPermissionViolation):
		return fmt.Errorf("the NATS server at %s denies this user a subject (%w); "+
			"let it publish to sweep.>, $JS.API.>, $JS.ACK.> and _INBOX.>, and subscribe to sweep.> and _INBOX.>", hosts, err)
	case errors.Is(err, io.EOF), errors.Is(err, os.ErrDeadlineExceeded):
		return fmt.Errorf("no greeting came from %s (%w); "+
			"check the address, and if the NATS server there has handshake_first, add --nats-tls-first", hosts, err)
	case errors.As(err, new(tls.RecordHeaderError)):
		return fmt.Errorf("the NATS server at %s does not start with TLS; leave out --nats-tls-first", hosts)
	case errors.Is(err, nats.ErrNoServers):
		return fmt.Errorf("no NATS server answers at %s; check the address, and that the server is running", hosts)
	case errors.As(err, new(x509.UnknownAuthorityError)):
		return fmt.Errorf("the NATS server at %s has a certificate from an unknown authority; "+
			"give the authority's file with --nats-ca or NATS_CA", hosts)
	case errors.Is(err, jetstream.ErrJetStreamNotEnabled), errors.Is(err, jetstream.ErrJetStreamNotEnabledForAccount):
		return fmt.Errorf("the NATS server at %s offers no JetStream; "+
			"start it with -js, and enable JetStream for the account if it has several", hosts)
	}
	return fmt.Errorf("cannot use the NATS server at %s: %w", hosts, err)
}

// room returns the most bytes of data that a message may have.
func (l *link) room() int { return max(1, int(l.MaxPayload())-headerRoom) }

// hangUp gives the server a moment to take the last messages.
func (l *link) hangUp() {
	if l.IsConnected() {
		_ = l.FlushTimeout(beat) // silence says the same, only later
	}
	l.Close()
}
