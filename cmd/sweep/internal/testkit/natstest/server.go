// Package natstest runs a real NATS server for a test, on 127.0.0.1.
package natstest

import (
	"fmt"
	"net"
	"net/url"
	"slices"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
)

// A Server is stopped when its test ends.
type Server struct {
	*server.Server
	// Address is its host and port, which a restart keeps.
	Address string
	// Options are those of the next [Server.Restart].
	Options server.Options

	t testing.TB
}

// Start runs a server with JetStream on a free port. Each of changes may alter
// its options first.
func Start(t testing.TB, changes ...func(*server.Options)) *Server {
	t.Helper()
	s := &Server{t: t, Options: server.Options{JetStream: true, StoreDir: t.TempDir(), NoSigs: true, NoLog: true}}
	for _, change := range changes {
		change(&s.Options)
	}
	s.Options.Host, s.Options.Port = "127.0.0.1", server.RANDOM_PORT
	s.Restart()
	t.Cleanup(s.Stop)
	s.Address, s.Options.Port = s.Addr().String(), s.Addr().(*net.TCPAddr).Port
	return s
}

// StartCluster runs n servers as one cluster, and returns once it can make streams.
func StartCluster(t testing.TB, n int) []*Server {
	t.Helper()
	// JetStream wants the routes before any server has started.
	var routes []*url.URL
	var held []net.Listener
	for range n {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			t.Fatal(err)
		}
		defer listener.Close()
		held = append(held, listener)
		routes = append(routes, &url.URL{Scheme: "nats", Host: listener.Addr().String()})
	}
	var servers []*Server
	for i, listener := range held {
		_ = listener.Close()
		servers = append(servers, Start(t, func(o *server.Options) {
			o.ServerName, o.Routes = fmt.Sprint("node", i), routes
			o.Cluster = server.ClusterOpts{Name: "test", Host: "127.0.0.1", Port: listener.Addr().(*net.TCPAddr).Port}
		}))
	}
	leadsAll := func(s *Server) bool { return len(s.JetStreamClusterPeers()) == n }
	for deadline := time.Now().Add(time.Minute); !slices.ContainsFunc(servers, leadsAll); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("the NATS cluster did not form")
		}
	}
	return servers
}

// Configured returns a change that reads the text of a configuration file.
func Configured(t testing.TB, text string) func(*server.Options) {
	return func(o *server.Options) {
		if err := o.ProcessConfigString(text); err != nil {
			t.Fatal(err)
		}
	}
}

// Stop returns once the server has gone.
func (s *Server) Stop() {
	s.Shutdown()
	s.WaitForShutdown()
}

// Restart starts a server that is not running.
func (s *Server) Restart() {
	s.t.Helper()
	var err error
	s.Server, err = server.NewServer(s.Options.Clone())
	if err != nil {
		s.t.Fatal(err)
	}
	s.Start()
	if !s.ReadyForConnections(time.Minute) {
		s.t.Fatal("the NATS server did not start")
	}
}

// URL has no credentials.
func (s *Server) URL() string { return "nats://" + s.Address }

// Client returns a connection for the test's own use.
func (s *Server) Client() *nats.Conn {
	s.t.Helper()
	nc, err := nats.Connect(s.URL(), nats.Timeout(time.Minute))
	if err != nil {
		s.t.Fatal(err)
	}
	s.t.Cleanup(nc.Close)
	return nc
}

// Streams returns the number of streams.
func (s *Server) Streams() int { return s.GlobalAccount().JetStreamUsage().Streams }

// InHand returns the number of messages that are delivered and not acknowledged.
func (s *Server) InHand() (n int) {
	info, err := s.Jsz(&server.JSzOptions{Accounts: true, Streams: true, Consumer: true})
	if err != nil {
		s.t.Fatal(err)
	}
	for _, account := range info.AccountDetails {
		for _, stream := range account.Streams {
			for _, consumer := range stream.Consumer {
				n += consumer.NumAckPending
			}
		}
	}
	return n
}
