package replay_test

import (
	"reflect"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/play/engine"
	"sweep/cmd/sweep/internal/play/replay"
	"sweep/cmd/sweep/internal/store/folder"
	"sweep/cmd/sweep/internal/testkit"
	"sweep/sim"
)

// A slowStudy is a run of twelve cells, whose games each take three seconds to draw.
type slowStudy struct {
	folder *folder.Folder
	drawn  atomic.Int32
	notes  []string
}

func newSlowStudy(t *testing.T) *slowStudy {
	f, err := folder.Lock(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(f.Unlock)
	return &slowStudy{folder: f}
}

// record takes its time by a fake clock.
func (s *slowStudy) record(t *testing.T, workers int) (samples []replay.Sample, took time.Duration) {
	slow := sim.Bind(sim.Game[int, int]{
		Info:  sim.Info{Name: "slow", Sides: []sim.Side{{Name: "solo"}}, Ends: []string{"done"}, Params: []sim.Param{sim.Int("n", 1, 1, 12, "")}},
		Moves: func(_ *int, buf []int) []int { return append(buf, 1) },
		New: func(settings sim.Values) (sim.Loop[int, int], error) {
			return func(p *sim.Play[int, int]) sim.Result {
				p.Record(sim.Frame{Show: func(int) sim.Picture {
					s.drawn.Add(1)
					time.Sleep(3 * time.Second)
					return sim.Picture{Caption: settings["n"].String()}
				}})
				return sim.Result{}
			}, nil
		},
	})
	bench := testkit.NewBench(t)
	bench.Host = &engine.Host{Games: []*sim.Binding{slow}}
	a := bench.Play("run", "game = 'slow'\ngames_per_cell = 1\ngrid.n = { from = 1, to = 12 }")
	synctest.Test(t, func(t *testing.T) {
		start := time.Now()
		var err error
		samples, err = replay.RecordSamples(t.Context(), s.folder, bench.Host, workers, a.Cells, func(level words.Level, text string) {
			s.notes = append(s.notes, level.Line(text))
		})
		if err != nil {
			t.Fatal(err)
		}
		took = time.Since(start)
	})
	return samples, took
}

func TestEveryWorkerRecordsSamplesAndNoneIsRecordedTwice(t *testing.T) {
	s := newSlowStudy(t)
	samples, took := s.record(t, 4)
	if len(samples) != 12 || took != 9*time.Second || s.notes != nil {
		t.Errorf("four workers recorded %d games in %v: %q", len(samples), took, s.notes)
	}
	if again, _ := s.record(t, 4); s.drawn.Load() != 12 || !reflect.DeepEqual(again, samples) {
		t.Errorf("after a second run, %d games have been recorded", s.drawn.Load())
	}
	if other, _ := newSlowStudy(t).record(t, 5); !reflect.DeepEqual(other, samples) {
		t.Error("the samples depend on the number of workers")
	}
}

func TestRecordingThatRunsOutOfTimeSaysSo(t *testing.T) {
	s := newSlowStudy(t)
	s.record(t, 1)
	if want := []string{"note: the page has 6 sample games, since recording them stops after 20 s."}; !reflect.DeepEqual(s.notes, want) {
		t.Errorf("it said %q", s.notes)
	}
}
