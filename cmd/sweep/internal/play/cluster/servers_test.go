//go:build full

package cluster

import (
	"fmt"
	"net"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"sweep/cmd/sweep/internal/testkit"
	"sweep/cmd/sweep/internal/testkit/natstest"
)

// withAccount starts a server, and returns the URL for its one user.
func withAccount(t *testing.T, limits, permissions string) string {
	config := fmt.Sprintf("accounts: {A: {jetstream: {%s}, users: [{user: ann, password: key, permissions: {%s}}]}}", limits, permissions)
	return "nats://ann:key@" + natstest.Start(t, natstest.Configured(t, config)).Address
}

func (r *rig) stream() *jetstream.StreamInfo {
	r.Helper()
	stream, err := r.pool.link.js.Stream(r.ctx, r.pool.run.stream())
	if err != nil {
		r.Fatal(err)
	}
	return stream.CachedInfo()
}

func TestAQueueFitsItsAccount(t *testing.T) {
	for limits, want := range map[string]string{
		"max_ack_pending: 5":                         "Memory -1",
		"max_mem: 0":                                 "File -1",
		"max_bytes_required: true":                   "Memory 67108864",
		"max_bytes_required: true, max_mem: 4000000": "Memory 1000000",
		"max_bytes_required: true, max_mem: 0, disk_max_stream_bytes: 500000": "File 500000",
	} {
		t.Run(limits, func(t *testing.T) {
			t.Parallel()
			r, err := openRig(t, withAccount(t, limits, ""), time.Hour)
			if err != nil {
				t.Fatal(err)
			}
			if config := r.stream().Config; fmt.Sprint(config.Storage, " ", config.MaxBytes) != want {
				t.Errorf("the stream has %v storage and MaxBytes %d, want %s", config.Storage, config.MaxBytes, want)
			}
			r.worker("")
			b := coinBlock(t, 2, nil)
			(<-r.play(b)).likeLocal(t, b)
		})
	}
	_, err := openRig(t, withAccount(t, "max_mem: 0, max_file: 0", ""), time.Hour)
	wantError(t, err, "refuses a stream for the run's blocks, in memory or on disk (insufficient storage")
}

func TestADeniedSubjectEndsARunAndIsNamed(t *testing.T) {
	for permissions, subject := range map[string]string{
		`publish: {deny: "sweep.call"}`:              "sweep.call",
		`publish: {deny: "sweep.blocks.*"}`:          "sweep.blocks.",
		`publish: {deny: "$JS.API.>"}`:               "$JS.API.INFO",
		`publish: {deny: "$JS.API.STREAM.CREATE.*"}`: "$JS.API.STREAM.CREATE.",
		`subscribe: {deny: "sweep.replies.*"}`:       "sweep.replies.",
		`subscribe: {deny: "_INBOX.>"}`:              "_INBOX.",
	} {
		t.Run(subject, func(t *testing.T) {
			t.Parallel()
			r, err := openRig(t, withAccount(t, "", permissions), time.Hour)
			if err == nil {
				err = (<-r.play(coinBlock(t, 1, nil))).err
			}
			wantError(t, err, "denies this user a subject")
			wantError(t, err, `"`+subject)
		})
	}
	worker := Worker{Access: &Access{URL: withAccount(t, "", `subscribe: {deny: "sweep.call"}`)}, Games: testkit.Games(""), Cores: 1}
	wantError(t, worker.Serve(t.Context()), `"sweep.call"`)
}

func TestTheSubjectsThatAreAskedForAreEnough(t *testing.T) {
	for name, permissions := range map[string]string{
		"as advised": `publish: ["sweep.>", "$JS.API.>", "$JS.ACK.>", "_INBOX.>"], subscribe: ["sweep.>", "_INBOX.>"]`,
		"less":       `publish: {deny: ["sweep.hello", "sweep.alive.*"]}`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r, err := openRig(t, withAccount(t, "", permissions), time.Hour)
			if err != nil {
				t.Fatal(err)
			}
			r.worker("")
			b := coinBlock(t, 2, nil)
			(<-r.play(b)).likeLocal(t, b)
		})
	}
}

func TestARunOutlivesTheServerThatHoldsItsQueue(t *testing.T) {
	for _, replicas := range []int{3, 1} {
		t.Run(fmt.Sprint(replicas, " copies"), func(t *testing.T) {
			t.Parallel()
			servers := natstest.StartCluster(t, 3)
			r, err := openRig(t, servers[0].URL(), time.Hour)
			if err != nil {
				t.Fatal(err)
			}
			config := r.stream().Config
			if config.Replicas != 3 {
				t.Fatalf("the queue has %d copies", config.Replicas)
			}
			config.Replicas = replicas // as an account that allows only one would have it
			if _, err := r.pool.link.js.UpdateStream(r.ctx, config); err != nil {
				t.Fatal(err)
			}
			group := r.stream().Cluster
			for len(group.Replicas) != replicas-1 || group.Leader == "" {
				pause(r.ctx, retryPause)
				group = r.stream().Cluster
			}
			b := coinBlock(t, 2, nil)
			done := r.play(b)
			r.take()
			i := slices.IndexFunc(servers, func(s *natstest.Server) bool { return s.Name() == group.Leader })
			servers[i].Stop()

			r.access = &Access{URL: servers[(i+1)%3].URL()}
			r.worker("")
			(<-done).likeLocal(t, b)
			(<-r.play(b)).likeLocal(t, b)
		})
	}
}

// relay passes connections on to a server. Once cut is called, those that are open carry
// nothing more and are not closed, as when a host loses power.
func relay(t *testing.T, server string) (address string, cut func()) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { listener.Close() })
	var cuts atomic.Int64
	carry := func(to, from net.Conn, before int64) {
		defer from.Close()
		buffer := make([]byte, 1<<16)
		for {
			n, err := from.Read(buffer)
			if err != nil {
				return
			}
			if cuts.Load() == before {
				_, _ = to.Write(buffer[:n])
			}
		}
	}
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			if upstream, err := net.Dial("tcp", server); err == nil {
				go carry(client, upstream, cuts.Load())
				go carry(upstream, client, cuts.Load())
			}
		}
	}()
	return listener.Addr().String(), func() { cuts.Add(1) }
}

func TestARunOutlivesAConnectionThatGoesSilent(t *testing.T) {
	t.Parallel()
	address, cut := relay(t, natstest.Start(t).Address)
	r, err := openRig(t, "nats://"+address, time.Hour)
	if err != nil {
		t.Fatal(err)
	}
	r.worker("")
	r.hears(`run: Playing on 1 worker`)
	cut()
	b := coinBlock(t, 2, nil)
	(<-r.play(b)).likeLocal(t, b)
	r.hears(`run: Lost the NATS server`)
}
