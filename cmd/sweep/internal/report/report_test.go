package report_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"sweep/cmd/sweep/internal/report"
	"sweep/cmd/sweep/internal/report/text"
	"sweep/cmd/sweep/internal/store/folder"
	"sweep/cmd/sweep/internal/testkit/odds"
)

const twoCells = "game = 'pair'\ngames_per_cell = 20\n[grid]\na = [0, 10]\n"

// contents returns each file's, by its name.
func contents(t *testing.T, files []folder.File) map[string]string {
	t.Helper()
	all := map[string]string{}
	for _, f := range files {
		var out bytes.Buffer
		if err := f.Write(&out); err != nil {
			t.Fatal(err)
		}
		all[f.Name] = out.String()
	}
	return all
}

func TestStandardOutputIsWhatTheFilesHold(t *testing.T) {
	a := odds.Play(t, "run", twoCells)
	a.Texts = map[string]string{"extra.toml": "a = 1\n"}
	files := contents(t, report.Tables(t.Context(), a))
	for format, name := range map[string]string{"csv": "summary.csv", "json": "summary.json", "markdown": "summary.md"} {
		var out strings.Builder
		if err := report.Print(&out, a, format, text.Terminal{}); err != nil {
			t.Fatal(err)
		}
		if out.Len() == 0 || out.String() != files[name] {
			t.Errorf("--format %s prints %q, and %s has %q", format, &out, name, files[name])
		}
	}
	var summary struct {
		Complete bool
		Answer   []string
		Cells    []map[string]any
	}
	if err := json.Unmarshal([]byte(files["summary.json"]), &summary); err != nil {
		t.Fatal(err)
	}
	if !summary.Complete || !slices.Equal(summary.Answer, a.Findings) || len(summary.Cells) != 2 || files["extra.toml"] != "a = 1\n" {
		t.Errorf("summary.json has %+v, and extra.toml %q", summary, files["extra.toml"])
	}
}

func TestPlotsGivesBothFormatsThePageAndAllNotes(t *testing.T) {
	a := odds.Play(t, "run", "title = '盾'\n"+twoCells+"[plots.p]\nkind = 'line'\nlog = 'x'")
	files, notes, err := report.Plots(t.Context(), a, nil)
	if err != nil {
		t.Fatal(err)
	}
	written := contents(t, files)
	for name, mark := range map[string]string{"plots/p.png": "PNG", "plots/p.svg": "<svg", report.PageName: "<img"} {
		if !report.IsPlot(name) || !strings.Contains(written[name], mark) {
			t.Errorf("%s is no plot, or lacks %q", name, mark)
		}
	}
	if len(written) != 3 || len(notes) != 2 || report.IsPlot("summary.csv") {
		t.Errorf("got %d files and the notes %q; want 3, and notes on the axis and the font", len(written), notes)
	}
}

func TestWritingStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	files := report.Tables(ctx, odds.Play(t, "run", twoCells))
	cancel()
	for _, f := range files {
		if err := f.Write(io.Discard); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: got %v", f.Name, err)
		}
	}
}
