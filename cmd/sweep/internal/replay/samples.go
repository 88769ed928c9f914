package replay

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"time"

	"sweep/cmd/sweep/internal/answer"
	"sweep/cmd/sweep/internal/engine"
	"sweep/cmd/sweep/internal/external"
	"sweep/cmd/sweep/internal/folder"
	"sweep/cmd/sweep/internal/summary"
	"sweep/sim"
)

// A Sample is a stored transcript, for the page.
type Sample struct {
	Cell int // its number
	Game int64
	Data []byte // a Transcript, as gzipped JSON
}

// The samples end once they come to either total.
const (
	totalBytes  = 600_000
	totalWeight = 2_200_000
)

// patience limits the time spent on recording. It is the one limit that can
// differ between equal runs, and only slow agents reach it.
const patience = 20 * time.Second

var sampleLimit = Limit{Frames: 1500, Weight: 300_000}

// RecordSamples picks a bounded set of games, replays those that the folder has
// not stored yet, and stores them. A game that cannot be replayed is left out,
// and note hears of the first.
func RecordSamples(ctx context.Context, f *folder.Folder, host *engine.Host, cells *answer.Cells, note func(format string, args ...any)) ([]Sample, error) {
	r := cells.Summary
	limited, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	s := &studio{host: host, results: r, zip: gzip.NewWriter(nil)}
	defer s.closeWorker()
	var names []string
	var failed error
	samples := gather(cells, func(c choice) *take {
		t := c.stored(f.Dir, r)
		if t == nil && failed == nil && limited.Err() == nil {
			if t = s.record(limited, c); t != nil {
				failed = f.WriteSample(c.name(), t.data)
			}
		}
		if t != nil {
			names = append(names, c.name())
		}
		return t
	})
	if err := cmp.Or(context.Cause(ctx), failed); err != nil {
		return nil, err
	}
	if s.fault != nil {
		note("note: the page lacks sample games, since a replay failed; `sweep check` tests for this. %v", s.fault)
	}
	return samples, f.KeepSamples(names...)
}

// StoredSamples returns the stored transcripts that belong to these results. It
// plays nothing.
func StoredSamples(dir string, cells *answer.Cells) []Sample {
	return gather(cells, func(c choice) *take { return c.stored(dir, cells.Summary) })
}

// A take is a transcript as it is stored.
type take struct {
	transcriptHead
	data []byte
}

// gather asks get for each chosen game until the totals are reached. It may
// return nil.
func gather(cells *answer.Cells, get func(choice) *take) (samples []Sample) {
	var size, weight int
	for _, c := range choose(cells) {
		if size >= totalBytes || weight >= totalWeight {
			break
		}
		if t := get(c); t != nil {
			size, weight = size+len(t.data), weight+t.Weight
			samples = append(samples, Sample{Cell: c.row.Cell.Number, Game: c.game, Data: t.data})
		}
	}
	return samples
}

func (c choice) name() string {
	return engine.Hash(fmt.Appendln(nil, c.row.Cell.Key, c.row.Cell.Code, c.game))
}

// fits reports whether the run's game can have ended as a transcript does. A
// bot that timed out once, or that keeps secrets, may play differently.
func (c choice) fits(r *summary.Summary, head transcriptHead) bool {
	if head.Cut {
		return true
	}
	end := slices.Index(r.Experiment.Game.Ends, head.End)
	for i, counted := range c.row.Ends {
		if counted.First == c.game {
			return i == end
		}
	}
	return end >= 0 && c.row.Ends[end].Games > 0 && c.row.Ends[end].First < c.game
}

// stored returns nil if the transcript is missing, damaged or of no use.
func (c choice) stored(dir string, r *summary.Summary) *take {
	const mostBytes = 64 << 20
	data, err := folder.ReadSample(dir, c.name())
	if err != nil {
		return nil
	}
	unzipped, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		return nil
	}
	t := &take{data: data}
	plain, err := io.ReadAll(io.LimitReader(unzipped, mostBytes))
	if err != nil || json.Unmarshal(plain, &t.transcriptHead) != nil || t.Version != transcriptVersion || !c.fits(r, t.transcriptHead) {
		return nil
	}
	return t
}

// A studio records one game after another.
type studio struct {
	host    *engine.Host
	results *summary.Summary
	zip     *gzip.Writer

	worker *engine.Worker // nil until it is needed
	kill   context.CancelFunc
	fault  error // of the first game that failed
}

func (s *studio) closeWorker() {
	if s.worker != nil {
		s.worker.Close()
		s.kill()
		s.worker = nil
	}
}

// record returns nil if the game does not go as it did in the run.
func (s *studio) record(ctx context.Context, c choice) *take {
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
	if err != nil && s.fault == nil && ctx.Err() == nil {
		s.fault = fmt.Errorf("%s: %w", g.Heading(), err)
	}
	if err != nil || !c.fits(s.results, t.transcriptHead) {
		return nil
	}
	// A forfeit's text is the bot's standard error, whose paths and times belong
	// to this machine and not in a page that is sent round.
	if n := len(t.Steps); n > 1 && slices.Contains(external.Forfeits, t.End) {
		t.Steps[n-2].Text = ""
	}
	var data bytes.Buffer
	s.zip.Reset(&data)
	if json.NewEncoder(s.zip).Encode(t) != nil || s.zip.Close() != nil {
		return nil
	}
	return &take{t.transcriptHead, data.Bytes()}
}
