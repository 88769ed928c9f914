//go:build unix && full

package main

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nkeys"

	"sweep/cmd/sweep/internal/testkit/natstest"
)

// secret is in every token and password of these tests, right or wrong.
const secret = "hunter2"

func (o output) keepsTheSecret(t *testing.T) output {
	t.Helper()
	if strings.Contains(o.stdout+o.stderr, secret) {
		t.Errorf("the secret was printed:\n%s%s", o.stdout, o.stderr)
	}
	return o
}

// selfSigned makes a certificate that does for the authority, server and client.
func selfSigned(t *testing.T, dir string) (cert, key string, config *tls.Config) {
	public, private, _ := ed25519.GenerateKey(nil)
	template := &x509.Certificate{NotAfter: time.Now().Add(time.Hour), IsCA: true, BasicConstraintsValid: true, IPAddresses: []net.IP{{127, 0, 0, 1}}}
	der, err := x509.CreateCertificate(rand.Reader, template, template, public, private)
	if err != nil {
		t.Fatal(err)
	}
	keyDER, _ := x509.MarshalPKCS8PrivateKey(private)
	cert = writeFile(t, dir, "cert.pem", string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der})))
	key = writeFile(t, dir, "key.pem", string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: keyDER})))
	if config, err = server.GenTLSConfig(&server.TLSConfigOpts{CertFile: cert, KeyFile: key, CaFile: cert, Verify: true}); err != nil {
		t.Fatal(err)
	}
	return cert, key, config
}

func TestClusterCredentialsWorkAndStaySecret(t *testing.T) {
	t.Parallel()
	keys := t.TempDir()
	cert, key, config := selfSigned(t, keys)
	user, _ := nkeys.CreateUser()
	seed, _ := user.Seed()
	public, _ := user.PublicKey()
	token := func(o *server.Options) { o.Authorization = secret }
	password := func(o *server.Options) { o.Username, o.Password = "ann", secret }
	for name, c := range map[string]struct {
		server func(*server.Options)
		prefix string
		env    []string
	}{
		"token in the URL":    {token, "nats://" + secret + "@", nil},
		"token":               {token, "", []string{"NATS_TOKEN=" + secret}},
		"password in the URL": {password, "nats://ann:" + secret + "@", nil},
		"password":            {password, "nats://", []string{"NATS_USER=ann", "NATS_PASSWORD=" + secret}},
		"nkey":                {func(o *server.Options) { o.Nkeys = []*server.NkeyUser{{Nkey: public}} }, "", []string{"NATS_NKEY=" + writeFile(t, keys, "seed", string(seed))}},
		"TLS":                 {func(o *server.Options) { o.TLSConfig, o.TLSVerify, o.TLSTimeout = config, true, 30 }, "tls://", []string{"NATS_CA=" + cert, "NATS_CERT=" + cert, "NATS_KEY=" + key}},
	} {
		t.Run(name, func(t *testing.T) {
			s, dir := natstest.Start(t, c.server), t.TempDir()
			writeFile(t, dir, "x.toml", "game = 'ctf'\ngames_per_cell = 20")
			startWith(t, dir, nil, "worker", "--nats", s.URL()).wait().want(t, 1, s.Address)
			worker := startWith(t, dir, c.env, "worker", "--nats", c.prefix+s.Address)
			startWith(t, dir, c.env, "run", "x.toml", "--no-plots", "--nats", c.prefix+s.Address).wait().want(t, 0).keepsTheSecret(t)
			worker.kill().keepsTheSecret(t)
			startWith(t, dir, c.env, "worker", "--nats", c.prefix+s.Address, "--help").wait().want(t, 0).keepsTheSecret(t)
			if err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
				if err == nil && !entry.IsDir() && strings.Contains(readFile(t, path), secret) {
					t.Errorf("the secret is in %s", path)
				}
				return err
			}); err != nil {
				t.Fatal(err)
			}
		})
	}
}

func TestClusterThatShakesHandsFirst(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	writeFile(t, dir, "x.toml", "game = 'ctf'\ngames_per_cell = 20")
	cert, key, config := selfSigned(t, dir)
	env := []string{"NATS_CA=" + cert, "NATS_CERT=" + cert, "NATS_KEY=" + key}
	run := func(url string, flags ...string) output {
		return startWith(t, dir, env, append([]string{"run", "x.toml", "--no-plots", "--nats", url}, flags...)...).wait()
	}
	first := natstest.Start(t, func(o *server.Options) { o.TLSConfig, o.TLSHandshakeFirst, o.TLSTimeout = config, true, 30 }).URL()
	run(first).want(t, 1, "add --nats-tls-first")
	startWith(t, dir, env, "worker", "--nats", first, "--nats-tls-first")
	run(first, "--nats-tls-first").want(t, 0, "Played 20 games")
	run(natstest.Start(t).URL(), "--nats-tls-first").want(t, 1, "leave out --nats-tls-first")
}

func TestClusterThatCannotBeUsedIsAClearError(t *testing.T) {
	t.Parallel()
	guarded := natstest.Start(t, func(o *server.Options) { o.Authorization = "right" }).Address
	plain := natstest.Start(t, func(o *server.Options) { o.JetStream = false }).Address
	_, _, config := selfSigned(t, t.TempDir())
	private := natstest.Start(t, func(o *server.Options) { o.TLSConfig, o.TLSTimeout = config, 30 }).Address
	stopped, dir := natstest.Start(t), t.TempDir()
	stopped.Stop()
	writeFile(t, dir, "x.toml", "game = 'ctf'")
	for _, c := range []struct {
		url, env string
		status   int
		phrase   string
	}{
		{secret + "@" + guarded, "", 1, "refused the credentials"},
		{guarded, "NATS_TOKEN=" + secret, 1, "refused the credentials"},
		{secret + "@" + stopped.Address, "", 1, "no NATS server answers at " + stopped.Address},
		{plain, "", 1, "start it with -js"},
		{"tls://" + private, "", 1, "--nats-ca"},
		{"", "NATS_URL=" + plain, 2, "give the server's URL"},
		{"nats://" + secret + "%zz@" + guarded, "", 2, "percent-encoded"},
		{guarded, "NATS_NKEY=" + secret, 2, "must be the path of a file"},
	} {
		for _, command := range [][]string{{"worker"}, {"run", "x.toml"}} {
			startWith(t, dir, strings.Fields(c.env), append(command, "--nats", c.url)...).wait().want(t, c.status, c.phrase).keepsTheSecret(t)
		}
	}
	startWith(t, dir, nil, "run", "x.toml", "--nats-wait", "1s").wait().want(t, 2, "--nats-wait needs --nats")
	startWith(t, dir, []string{"NATS_URL=" + plain}, "worker").wait().want(t, 2, "needs a server")
	if _, err := os.Stat(filepath.Join(dir, "results")); err == nil {
		t.Error("the run folder was touched")
	}
}
