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

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/play/engine"
	"sweep/cmd/sweep/internal/store/folder"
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
// cannot be replayed is left out, and note hears of the first.
func RecordSamples(ctx context.Context, f *folder.Folder, host *engine.Host, workers int, cells *answer.Cells, note func(format string, args ...any)) ([]Sample, error) {
	r := cells.Summary
	limited, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	choices := choose(cells)
	recorders := newRecorderPool(host, r, min(workers, len(choices)))
	defer recorders.close()
	var names []string
	var failed, fault error
	late := false
	samples := gather(choices, func(i int) *packedTranscript {
		t := choices[i].stored(f.Dir, r)
		if t == nil && failed == nil {
			made := recorders.get(limited, f.Dir, choices[i:])
			t = made.packed
			fault = cmp.Or(fault, made.fault)
			late = late || made.late
			if t != nil {
				failed = f.WriteSample(choices[i].name(), t.data)
			}
		}
		if t != nil {
			names = append(names, choices[i].name())
		}
		return t
	})
	if err := cmp.Or(context.Cause(ctx), failed); err != nil {
		return nil, err
	}
	if fault != nil {
		words.NotifyThrough(note).Notef("the page lacks sample games, since a replay failed; `sweep check` tests for this. %v", fault)
	}
	if late {
		words.NotifyThrough(note).Notef("the page has %s, since recording them stops after %s.", words.Plural(len(samples), "sample game"), words.Duration(patience.Seconds()))
	}
	return samples, f.KeepSamples(names...)
}

// StoredSamples returns the stored transcripts that belong to these results. It
// plays nothing.
func StoredSamples(dir string, cells *answer.Cells) []Sample {
	choices := choose(cells)
	return gather(choices, func(i int) *packedTranscript { return choices[i].stored(dir, cells.Summary) })
}

// A packedTranscript is a transcript as it is stored.
type packedTranscript struct {
	transcriptHead
	data []byte
}

// gather asks get for each choice in turn, until the totals are reached. It may
// return nil.
func gather(choices []choice, get func(i int) *packedTranscript) (samples []Sample) {
	var size, weight int
	for i, c := range choices {
		if size >= totalBytes || weight >= totalWeight {
			break
		}
		if t := get(i); t != nil {
			size, weight = size+len(t.data), weight+t.Weight
			samples = append(samples, Sample{Cell: c.row.Cell.Number, Game: c.game, Data: t.data})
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

// stored returns nil if the transcript is missing, damaged or of no use.
func (c choice) stored(dir string, r *summary.Summary) *packedTranscript {
	const mostBytes = 64 << 20
	data, err := folder.ReadSample(dir, c.name())
	if err != nil {
		return nil
	}
	unzipped, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		return nil
	}
	t := &packedTranscript{data: data}
	plain, err := io.ReadAll(io.LimitReader(unzipped, mostBytes))
	if err != nil || json.Unmarshal(plain, &t.transcriptHead) != nil || t.Version != transcriptVersion || !c.fits(r, t.transcriptHead) {
		return nil
	}
	return t
}
