package page_test

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/play/engine"
	"sweep/cmd/sweep/internal/play/replay"
	"sweep/cmd/sweep/internal/store/folder"
	"sweep/sim"
)

// record returns the samples, and how many frames of a lottery that took.
func record(t *testing.T, results *answer.Answer, host *engine.Host, f *folder.Folder) ([]replay.Sample, int64) {
	t.Helper()
	before := framesRecorded.Load()
	samples, err := replay.RecordSamples(t.Context(), f, host, 1, results.Cells, func(_ words.Level, text string) { t.Error(text) })
	check(t, err)
	return samples, framesRecorded.Load() - before
}

func transcript(t *testing.T, s replay.Sample) (all replay.Transcript) {
	t.Helper()
	plain, err := gzip.NewReader(bytes.NewReader(s.Data))
	check(t, err)
	check(t, json.NewDecoder(plain).Decode(&all))
	return all
}

func storedFiles(f *folder.Folder) []string {
	files, _ := filepath.Glob(filepath.Join(folder.StoreDir(f.Dir), "samples", "*"))
	return files
}

func TestSamplesAreRecordedOnce(t *testing.T) {
	results, host, f := play(t, "game = 'lottery'\ngames_per_cell = 500\n[grid]\nodds = {from = 1, to = 100}\nspare = [1, 2, 3]")
	want, frames := record(t, results, host, f)
	if len(want) < 100 || len(want) > 120 || frames == 0 {
		t.Fatalf("%d samples, of %d frames", len(want), frames)
	}
	fairest, tenths := results.Cells.Featured[0], map[int]bool{}
	for _, end := range fairest.Ends {
		if !slices.ContainsFunc(want, func(s replay.Sample) bool { return s.Cell == fairest.Cell.Number && s.Game == end.First }) {
			t.Errorf("game %d of the fairest cell is missing", end.First)
		}
	}
	for _, s := range want {
		tenths[(s.Cell-1)/30] = true
	}
	equal(t, "tenths of the grid that have samples", len(tenths), 10)

	again, frames := record(t, results, host, f)
	equal(t, "frames recorded again", frames, 0)
	stored := replay.StoredSamples(f.Dir, results.Cells)
	equal(t, "whether the stored samples are the same", reflect.DeepEqual(again, want) && reflect.DeepEqual(stored, want), true)

	files := storedFiles(f)
	check(t, os.Remove(files[0]))
	check(t, os.Truncate(files[1], int64(len(read(t, files[1]))-4)))
	stored = replay.StoredSamples(f.Dir, results.Cells)
	equal(t, "samples left after damage", len(stored), len(want)-2)
	again, frames = record(t, results, host, f)
	if !reflect.DeepEqual(again, want) || frames < 2*3 || frames > 2*5 {
		t.Errorf("mending two games of 3 to 5 frames took %d frames, or gave other samples", frames)
	}
}

func TestSamplesBelongToTheirCode(t *testing.T) {
	results, host, f := play(t, "game = 'lottery'\ngames_per_cell = 20\n[grid]\nodds = [40, 60]")
	record(t, results, host, f)
	results.Cells.Rows[0].Cell.Code = "changed"
	results.Cells.Rows[1].Stale = true
	stored := replay.StoredSamples(f.Dir, results.Cells)
	equal(t, "samples of changed code and of stale rows", len(stored), 0)
	samples, _ := record(t, results, host, f)
	if len(samples) == 0 || slices.ContainsFunc(samples, func(s replay.Sample) bool { return s.Cell == 2 }) {
		t.Errorf("want samples of the first cell alone, and got %d", len(samples))
	}
	equal(t, "files kept", len(storedFiles(f)), len(samples))
}

func TestSampleThatEndsOtherwiseIsLeftOut(t *testing.T) {
	results, host, f := play(t, "game = 'solo'\ngames_per_cell = 1\n[grid]\nodds = 100")
	slices.Reverse(results.Cells.Rows[0].Ends)
	samples, _ := record(t, results, host, f)
	equal(t, "samples", len(samples), 0)
}

func TestLongGamesAreAbandoned(t *testing.T) {
	results, host, f := play(t, "game = 'lottery'\ngames_per_cell = 1\n[grid]\nlength = 1_000_000")
	samples, frames := record(t, results, host, f)
	got := transcript(t, samples[0])
	equal(t, "cut, with its steps and the frames played", fmt.Sprint(got.Cut, len(got.Steps), frames), "true 1500 150001")
}

func TestLongGamesKeepTheirEnding(t *testing.T) {
	for length, skipped := range map[int]bool{1600: false, 5000: true} {
		results, host, f := play(t, fmt.Sprint("game = 'lottery'\ngames_per_cell = 1\n[grid]\nlength = ", length))
		samples, _ := record(t, results, host, f)
		got, turns := transcript(t, samples[0]), int(results.Cells.Rows[0].Metrics[0].Mean)
		last := len(got.Steps) - 1
		contains(t, "the last step", got.Steps[last].Caption, "Game over")
		equal(t, "the step before it", got.Steps[last-1].Caption, fmt.Sprint("turn ", turns))
		if skipped {
			equal(t, "the gap", got.Steps[1500].Caption, fmt.Sprintf("… %s steps left out …", words.Count(turns-1800)))
			equal(t, "the step after it", got.Steps[1501].Caption, fmt.Sprint("turn ", turns-299))
		} else {
			equal(t, "steps", len(got.Steps), turns+1)
		}
	}
}

func TestScenesSurvivePacking(t *testing.T) {
	for _, game := range []string{"ctf", "battleship", "duel"} {
		results, host, f := play(t, "games_per_cell = 1\ngame = '"+game+"'")
		samples, _ := record(t, results, host, f)
		packed, step := transcript(t, samples[0]), 0
		g := &replay.Game{Experiment: results.Experiment, Number: 1, Worker: host.NewWorker(t.Context())}
		check(t, g.Play(func(f sim.Frame) {
			want, got := f.Show(sim.Everyone).Scene, (*sim.Scene)(nil)
			if p := packed.Steps[step].Scene; p != nil {
				got = &sim.Scene{Width: p.Width, Height: p.Height, Legend: packed.Legends[p.Legend]}
				for run := range slices.Chunk(p.Runs, 2) {
					got.Shapes = append(got.Shapes, packed.Shapes[run[0]:run[0]+run[1]]...)
				}
			}
			if step++; !reflect.DeepEqual(got, want) {
				t.Errorf("%s: the scene of step %d differs", game, step)
			}
		}))
	}
}
