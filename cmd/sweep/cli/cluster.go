package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"sweep/cmd/sweep/internal/play/cluster"
)

// clusterFlags say how to reach a NATS server.
type clusterFlags struct {
	url                        string
	creds, nkey, cert, key, ca string
	tlsFirst                   bool
	patience                   time.Duration
}

// A urlFlag refuses to be empty, so that an unset shell variable does not pass
// for a local run. It checks no more, since a flag's error quotes its value.
type urlFlag struct{ url *string }

func (f urlFlag) String() string { return "" }

func (f urlFlag) Type() string { return "URL" }

func (f urlFlag) Set(url string) error {
	*f.url = strings.TrimSpace(url)
	if *f.url == "" {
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
	flags.BoolVar(&f.tlsFirst, "nats-tls-first", false, "start with the TLS handshake, for a server that has handshake_first")
}

// access fills in from the environment, under the names that the nats command
// uses. It is not the flags' default, which --help would print.
func (f *clusterFlags) access() (*cluster.Access, error) {
	access := &cluster.Access{
		URL: f.url, TLSFirst: f.tlsFirst,
		User: os.Getenv("NATS_USER"), Password: os.Getenv("NATS_PASSWORD"), Token: os.Getenv("NATS_TOKEN"),
		Creds: cmp.Or(f.creds, os.Getenv("NATS_CREDS")), NKey: cmp.Or(f.nkey, os.Getenv("NATS_NKEY")),
		Cert: cmp.Or(f.cert, os.Getenv("NATS_CERT")), Key: cmp.Or(f.key, os.Getenv("NATS_KEY")), CA: cmp.Or(f.ca, os.Getenv("NATS_CA")),
	}
	if err := access.Check(); err != nil {
		return nil, badInput(err)
	}
	return access, nil
}

// coordinator returns the cluster to play on, or nil to play here.
func (f *clusterFlags) coordinator() (*cluster.Coordinator, error) {
	if f.url == "" {
		return nil, nil
	}
	if f.patience < 0 {
		return nil, badInputf("--nats-wait %v: use a time such as 0s, 30s or 2h", f.patience)
	}
	access, err := f.access()
	return &cluster.Coordinator{Access: access, Patience: f.patience}, err
}
