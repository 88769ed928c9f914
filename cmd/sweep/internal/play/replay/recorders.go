package replay

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"sync"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/play/engine"
	"sweep/sim"
)

// A recording is what came of replaying a choice.
type recording struct {
	packed *packedTranscript // nil if the game did not go as it did in the run
	fault  error
	late   bool // whether the time ran out
}

// A recorderPool records several games at once. It hands them over one by one, so that the
// number of its recorders changes nothing in the page.
type recorderPool struct {
	results   *summary.Summary
	recorders []*sampleRecorder
	ready     map[choice]*recording
}

func newRecorderPool(host *engine.Host, results *summary.Summary, size int) *recorderPool {
	c := &recorderPool{results: results, ready: map[choice]*recording{}}
	for range size {
		c.recorders = append(c.recorders, &sampleRecorder{host: host, results: results})
	}
	return c
}

func (c *recorderPool) close() {
	var closing sync.WaitGroup
	for _, s := range c.recorders {
		closing.Go(s.closeWorker)
	}
	closing.Wait()
}

// get returns the recording of the first of some choices. If that has yet to be made,
// the other recorders meanwhile record the next ones that dir does not have.
func (c *recorderPool) get(ctx context.Context, dir string, choices []choice) *recording {
	if made := c.ready[choices[0]]; made != nil {
		return made
	}
	if ctx.Err() != nil {
		return &recording{late: true}
	}
	batch := []choice{choices[0]}
	for _, next := range choices[1:] {
		if len(batch) < len(c.recorders) && next.stored(dir, c.results) == nil {
			batch = append(batch, next)
		}
	}
	var working sync.WaitGroup
	for i, game := range batch {
		made := &recording{}
		c.ready[game] = made
		working.Go(func() { *made = c.recorders[i].record(ctx, game) })
	}
	working.Wait()
	return c.ready[choices[0]]
}

// A sampleRecorder records one game after another.
type sampleRecorder struct {
	host    *engine.Host
	results *summary.Summary

	// These are nil until they are needed.
	zip    *gzip.Writer
	worker *engine.Worker
	kill   context.CancelFunc
}

func (s *sampleRecorder) closeWorker() {
	if s.worker != nil {
		s.worker.Close()
		s.kill()
		s.worker = nil
	}
}

func (s *sampleRecorder) record(ctx context.Context, c choice) recording {
	if s.worker == nil {
		var working context.Context
		working, s.kill = context.WithCancel(ctx)
		s.worker = s.host.NewWorker(working)
	}
	g := &Game{Experiment: s.results.Experiment, Cell: c.row.Index, Number: c.game, Viewer: sim.Everyone, Worker: s.worker}
	t, err := g.Record(ctx, sampleLimit)
	if t.End == "" {
		s.kill()
		s.closeWorker()
	}
	switch {
	case err != nil && ctx.Err() != nil:
		return recording{late: true}
	case err != nil:
		return recording{fault: fmt.Errorf("%s: %w", g.Heading(), err)}
	case !c.fits(s.results, t.transcriptHead):
		return recording{}
	}
	// A forfeit's text is the bot's standard error, whose paths and times belong
	// to this machine and not in a page that is sent round.
	if n := len(t.Steps); n > 1 && slices.Contains(experiment.Forfeits, t.End) {
		t.Steps[n-2].Text = ""
	}
	return recording{packed: s.pack(t)}
}

// pack returns nil for a transcript that JSON cannot hold.
func (s *sampleRecorder) pack(t *Transcript) *packedTranscript {
	if s.zip == nil {
		s.zip = gzip.NewWriter(nil)
	}
	var data bytes.Buffer
	s.zip.Reset(&data)
	if json.NewEncoder(s.zip).Encode(t) != nil || s.zip.Close() != nil {
		return nil
	}
	return &packedTranscript{t.transcriptHead, data.Bytes()}
}
