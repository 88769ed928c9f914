package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync/atomic"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"github.com/vbauerster/mpb/v8"

	"sweep/cmd/sweep/internal/cluster"
	"sweep/cmd/sweep/internal/matchup"
	"sweep/cmd/sweep/internal/replay"
	"sweep/cmd/sweep/internal/runner"
)

// clusterFlags say how to reach a NATS server.
type clusterFlags struct {
	url                        string
	creds, nkey, cert, key, ca string
	patience                   time.Duration
}

// A urlFlag refuses to be empty, so that an unset shell variable does not pass
// for a local run. It checks no more, since a flag's error quotes its value.
type urlFlag struct{ url *string }

func (f urlFlag) String() string { return "" }

func (f urlFlag) Type() string { return "URL" }

func (f urlFlag) Set(url string) error {
	if *f.url = strings.TrimSpace(url); *f.url == "" {
		return errors.New("give the server's URL, such as nats://HOST:4222")
	}
	return nil
}

// add declares a coordinator's flags.
func (f *clusterFlags) add(c *cobra.Command) {
	f.addAccess(c, "have the games played by the workers on the NATS server at this `URL`")
	c.Flags().DurationVar(&f.patience, "nats-wait", 30*time.Second, "how long to wait for another worker when all refuse the run, or the last dies in mid-block")
	c.Args = cobra.MatchAll(c.Args, func(c *cobra.Command, _ []string) (err error) {
		c.Flags().Visit(func(flag *pflag.Flag) {
			if strings.HasPrefix(flag.Name, "nats-") && f.url == "" {
				err = fmt.Errorf("--%s needs --nats URL; without it the games are played here", flag.Name)
			}
		})
		return err
	})
}

func (f *clusterFlags) addAccess(c *cobra.Command, usage string) {
	flags := c.Flags()
	flags.Var(urlFlag{&f.url}, "nats", usage)
	flags.StringVar(&f.creds, "nats-creds", "", "the `FILE` of a NATS user's credentials (or set NATS_CREDS)")
	flags.StringVar(&f.nkey, "nats-nkey", "", "the `FILE` of a NATS user's nkey seed (or set NATS_NKEY)")
	flags.StringVar(&f.ca, "nats-ca", "", "the `FILE` of the authority that signed the server's certificate (or set NATS_CA)")
	flags.StringVar(&f.cert, "nats-cert", "", "the `FILE` of a client certificate (or set NATS_CERT)")
	flags.StringVar(&f.key, "nats-key", "", "the `FILE` of that certificate's key (or set NATS_KEY)")
}

// access fills in from the environment, under the names that the nats command
// uses. It is not the flags' default, which --help would print.
func (f *clusterFlags) access() (*cluster.Access, error) {
	access := &cluster.Access{
		URL:  f.url,
		User: os.Getenv("NATS_USER"), Password: os.Getenv("NATS_PASSWORD"), Token: os.Getenv("NATS_TOKEN"),
		Creds: cmp.Or(f.creds, os.Getenv("NATS_CREDS")), NKey: cmp.Or(f.nkey, os.Getenv("NATS_NKEY")),
		Cert: cmp.Or(f.cert, os.Getenv("NATS_CERT")), Key: cmp.Or(f.key, os.Getenv("NATS_KEY")), CA: cmp.Or(f.ca, os.Getenv("NATS_CA")),
	}
	return access, badInput(access.Check())
}

// A clusterPool has things to say while a progress bar may be showing.
type clusterPool struct {
	*cluster.Pool
	app *app
	bar atomic.Pointer[mpb.Progress]
}

// note writes above the bar, which would rub out a line written below it.
func (p *clusterPool) note(format string, args ...any) {
	if bar := p.bar.Load(); bar != nil {
		if _, err := fmt.Fprint(bar, replay.Lines(fmt.Sprintf(format, args...))); err == nil {
			return
		}
	}
	p.app.note(format, args...)
}

// connect returns the pool, and a function that may be called more than once to
// let it go.
func (f *clusterFlags) connect(ctx context.Context, a *app, host *matchup.Host) (runner.Pool, func(), error) {
	access, err := f.access()
	if err != nil {
		return nil, nil, err
	}
	if f.patience < 0 {
		return nil, nil, badInputf("--nats-wait %v: use a time such as 0s, 30s or 2h", f.patience)
	}
	pool := &clusterPool{app: a}
	if pool.Pool, err = (cluster.Coordinator{Access: access, Host: host, Note: pool.note, Patience: f.patience}).Open(ctx); err != nil {
		return nil, nil, err
	}
	return pool, pool.Close, nil
}
