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
	"sync"
	"time"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/play/engine"
	"sweep/cmd/sweep/internal/store/folder"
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
// not stored yet, as many at once as there are workers, and stores them. A game that
// cannot be replayed is left out, and notify hears of the first.
func RecordSamples(ctx context.Context, f *folder.Folder, host *engine.Host, workers int, cells *answer.Cells, notify words.Notify) ([]Sample, error) {
	limited, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	players := make([]*engine.Worker, workers)
	for i := range players {
		players[i] = host.NewWorker(limited)
	}
	recordings := gather(cells, workers, func(c choice, place int) recording {
		if stored := c.stored(f.Dir, cells.Summary); stored.data != nil {
			return stored
		}
		return c.record(limited, players[place], cells.Summary)
	})
	var closing sync.WaitGroup
	for _, player := range players {
		closing.Go(player.Close)
	}
	closing.Wait()

	var names []string
	var failed, fault error
	for _, r := range recordings {
		if r.isNew && failed == nil {
			failed = f.WriteSample(r.choice.name(), r.data)
		}
		if r.data != nil {
			names = append(names, r.choice.name())
		}
		fault = cmp.Or(fault, r.fault)
	}
	if err := cmp.Or(context.Cause(ctx), failed); err != nil {
		return nil, err
	}
	if fault != nil {
		notify.Notef("the page lacks sample games, since a replay failed; `sweep check` tests for this. %v", fault)
	}
	if slices.ContainsFunc(recordings, func(r recording) bool { return r.isLate }) {
		notify.Notef("the page has %s, since recording them stops after %s.",
			words.Plural(len(names), "sample game"), words.Duration(patience.Seconds()))
	}
	return samplesOf(recordings), f.KeepSamples(names...)
}

// StoredSamples returns the stored transcripts that belong to these results. It
// plays nothing.
func StoredSamples(dir string, cells *answer.Cells) []Sample {
	return samplesOf(gather(cells, 1, func(c choice, _ int) recording { return c.stored(dir, cells.Summary) }))
}

// A recording is what came of looking for a choice's transcript, or of playing its game.
type recording struct {
	choice choice
	// data is a Transcript as gzipped JSON, or nil if there is none. Weight is its Weight.
	data   []byte
	weight int
	// isNew says that it is not stored yet, and isLate that the time ran out.
	isNew, isLate bool
	fault         error
}

// gather gets the chosen games in batches, each from a goroutine that is told its place in
// the batch. It counts them in order up to the totals, so a batch's size changes nothing.
func gather(cells *answer.Cells, batchSize int, get func(c choice, place int) recording) (all []recording) {
	var size, weight int
	for batch := range slices.Chunk(choose(cells), batchSize) {
		got := make([]recording, len(batch))
		var getting sync.WaitGroup
		for place, c := range batch {
			getting.Go(func() { got[place] = get(c, place) })
		}
		getting.Wait()
		for _, r := range got {
			all = append(all, r)
			size += len(r.data)
			weight += r.weight
			if size >= totalBytes || weight >= totalWeight {
				return all
			}
		}
	}
	return all
}

func samplesOf(recordings []recording) (samples []Sample) {
	for _, r := range recordings {
		if r.data != nil {
			samples = append(samples, Sample{Cell: r.choice.row.Cell.Number, Game: r.choice.game, Data: r.data})
		}
	}
	return samples
}

func (c choice) name() string {
	return experiment.Hash(fmt.Appendln(nil, c.row.Cell.Key, c.row.Cell.Code, c.game))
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

// stored gives no data if the transcript is missing, damaged or of no use.
func (c choice) stored(dir string, r *summary.Summary) recording {
	const mostBytes = 64 << 20
	data, _ := folder.ReadSample(dir, c.name())
	unzipped, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		return recording{}
	}
	var head transcriptHead
	plain, err := io.ReadAll(io.LimitReader(unzipped, mostBytes))
	if err != nil || json.Unmarshal(plain, &head) != nil || head.Version != transcriptVersion || !c.fits(r, head) {
		return recording{}
	}
	return recording{choice: c, data: data, weight: head.Weight}
}

// record gives no data if the game did not go as it did in the run.
func (c choice) record(ctx context.Context, worker *engine.Worker, r *summary.Summary) recording {
	if ctx.Err() != nil {
		return recording{isLate: true}
	}
	g := &Game{Experiment: r.Experiment, Cell: c.row.Index, Number: c.game, Viewer: sim.Everyone, Worker: worker}
	t, err := g.Record(ctx, sampleLimit)
	if t.End == "" {
		worker.Kill()
	}
	switch {
	case err != nil && ctx.Err() != nil:
		return recording{isLate: true}
	case err != nil:
		return recording{fault: fmt.Errorf("%s: %w", g.Heading(), err)}
	}
	// A forfeit's text is the bot's standard error, whose paths and times belong
	// to this machine and not in a page that is sent round.
	if n := len(t.Steps); n > 1 && slices.Contains(experiment.Forfeits, t.End) {
		t.Steps[n-2].Text = ""
	}
	var data bytes.Buffer
	zip := gzip.NewWriter(&data)
	if !c.fits(r, t.transcriptHead) || json.NewEncoder(zip).Encode(t) != nil || zip.Close() != nil {
		return recording{}
	}
	return recording{choice: c, data: data.Bytes(), weight: t.Weight, isNew: true}
}
