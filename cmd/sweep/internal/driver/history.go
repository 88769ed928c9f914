package driver

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/store/folder"
	"sweep/cmd/sweep/internal/store/upgrade"
	"sweep/cmd/sweep/internal/study/diff"
)

// splitAnswerName takes DIR@WHICH apart. A folder that really has such a name comes first.
func splitAnswerName(name string) (dir, which string) {
	at := strings.LastIndex(name, "@")
	if _, err := os.Stat(name); err == nil || at < 1 || at == len(name)-1 || strings.ContainsAny(name[at:], `/\`) {
		return name, ""
	}
	return name[:at], name[at+1:]
}

// A history is the answers that a folder of any format has held.
type history struct {
	dir     string
	entries folder.History
	// folder is nil if the manifest cannot be read, which leaves the entries whole.
	folder      *runFolder
	manifestErr error
	first       *upgrade.First // the one answer of an old folder
}

func (d *Driver) openHistory(ctx context.Context, dir string) (h *history, err error) {
	h = &history{dir: dir, entries: folder.ReadHistory(dir)}
	h.folder, h.manifestErr = d.openFolder(dir)
	if h.manifestErr != nil && (h.entries == nil || errors.Is(h.manifestErr, folder.ErrNew)) {
		return nil, h.manifestErr
	}
	if h.manifestErr != nil || h.folder.old == nil {
		return h, nil
	}
	h.first, err = firstAnswer(ctx, h.folder.old)
	if h.first != nil {
		h.entries = folder.History{h.first.Entry}
		if h.folder.old.IsLatest() {
			h.folder.manifest.Answer = h.first.Entry.Number
		}
	}
	return h, err
}

func (h *history) nameOf(entry folder.Entry) string {
	return words.Shell(words.Path(fmt.Sprintf("%s@%d", filepath.Clean(h.dir), entry.Number)))
}

// lastFinished fills a format with the name of the last answer that is whole, or returns "".
func (h *history) lastFinished(format string) string {
	for _, entry := range slices.Backward(h.entries) {
		if !entry.Unfinished {
			return fmt.Sprintf(format, h.nameOf(entry))
		}
	}
	return ""
}

func (h *history) find(which string) (*Result, error) {
	entry, found := h.entries.Find(which)
	if !found {
		return nil, badInputf("%s has %s, and none is called %s; `sweep log` lists them", h.dir, words.Plural(len(h.entries), "answer"), which)
	}
	return h.read(entry)
}

func (h *history) read(entry folder.Entry) (result *Result, err error) {
	result = &Result{Dir: h.dir, Number: entry.Number}
	result.isLatest = h.manifestErr == nil && h.folder.manifest.Answer == entry.Number
	if h.first != nil {
		result.Answer, result.kept = h.first.Answer, slices.Concat(h.first.Files, h.first.Unique)
	} else {
		result.kept = folder.KeptFiles(h.dir, entry.Number)
		result.Answer, err = folder.ReadAnswer(h.dir, entry)
	}
	if err != nil {
		return nil, badInput(err)
	}
	result.Reused = result.Games
	return result, nil
}

// Log lists a folder's answers, oldest first.
func (d *Driver) Log(ctx context.Context, dir string) (*answer.Answer, error) {
	h, err := d.openHistory(ctx, dir)
	if err != nil {
		return nil, err
	}
	label := func(entry folder.Entry) string { return strings.Join(entry.Labels, ", ") }
	when := func(entry folder.Entry) string { return entry.Time.Local().Format("2006-01-02 15:04") }
	timeColumn := answer.TextColumn("time", func(entry folder.Entry) string { return entry.Time.Format(time.RFC3339) })
	timeColumn.Text = when
	changed := answer.TextColumn("changed", func(entry folder.Entry) string { return strings.Join(entry.Changed, "; ") })
	changed.Text = briefChanges
	columns := []answer.Column[folder.Entry]{
		answer.CountColumn("number", func(entry folder.Entry) int64 { return int64(entry.Number) }),
		answer.TextColumn("label", label), timeColumn,
		answer.TextColumn("study", func(entry folder.Entry) string { return entry.Study }),
		changed, answer.TextColumn("headline", headlineOf),
	}
	a := &answer.Answer{
		Study: "log", Title: "Answers in " + dir, Subtitle: words.Plural(len(h.entries), "answer"),
		Sections: []answer.Section{answer.List(answer.Listing{Heading: "Oldest first"}, h.entries, columns...)},
		Tables:   []answer.Table{answer.NewTable("answers", h.entries, columns...)},
	}
	// A terminal has no room for a headline beside the rest.
	for _, entry := range h.entries {
		heading := fmt.Sprintf("%d  %s  %s  %s", entry.Number, when(entry), entry.Study, label(entry))
		section := answer.Section{Heading: strings.TrimSpace(heading), Notes: []string{headlineOf(entry)}}
		if entry.Changed != nil {
			section.Notes = slices.Insert(section.Notes, 0, "Changed: "+briefChanges(entry))
		}
		a.Brief = append(a.Brief, answer.Plain(section))
	}
	return a, nil
}

func headlineOf(entry folder.Entry) string {
	if entry.Unfinished {
		return "(Unfinished.) " + entry.Headline
	}
	return entry.Headline
}

func briefChanges(entry folder.Entry) string {
	const most = 8
	changes := entry.Changed
	if len(changes) > most+1 {
		changes = append(slices.Clip(changes[:most]), "and "+words.Count(len(changes)-most)+" more")
	}
	return strings.Join(changes, "; ")
}

// A DiffRequest asks what moved between two answers.
type DiffRequest struct {
	// Names has the old answer and the new, or one folder for its last two.
	Names []string
	diff.Options
	// Out, if set, is a folder for the tables, and with Plots for a chart and a page.
	Out   string
	Plots bool
}

// Diff says what moved. If only the writing fails, it returns the result with the error.
func (d *Driver) Diff(ctx context.Context, r DiffRequest) (*Result, error) {
	names := r.Names
	if len(names) == 1 {
		var err error
		names, err = d.lastTwo(ctx, names[0])
		if err != nil {
			return nil, err
		}
	}
	var runs []*Result
	for _, name := range names {
		run, err := d.Recall(ctx, name)
		if err != nil {
			return nil, err
		}
		if run.Cells == nil {
			return nil, badInputf("%s holds the answer of %s, which has no cells to compare", name, run.Study)
		}
		runs = append(runs, run)
	}
	moved, err := diff.New(runs[0].Cells.Summary, runs[1].Cells.Summary, r.Options)
	if err != nil {
		return nil, badInput(err)
	}
	result := &Result{Answer: moved.Answer(runs[0].Unfinished || runs[1].Unfinished), Dir: runs[1].Dir}
	result.Subtitle = fmt.Sprintf("From %s to %s: %s", filepath.Base(names[0]), filepath.Base(names[1]), result.Subtitle)
	if r.Out != "" {
		if r.Plots && runs[1].isLatest { // no other answer's sample games are kept
			result.Cells = moved.Cells(runs[1].Cells)
		}
		return result, d.export(ctx, r.Out, result, r.Plots, storedSamples(runs[1].Dir))
	}
	d.show(result)
	return result, nil
}

// lastTwo names a folder's last answer and the one before it, of the same study if there is one:
// a patch between two runs has the games of the later. It refuses if a later run has no answer,
// since the user would take the newer for that run's.
func (d *Driver) lastTwo(ctx context.Context, dir string) ([]string, error) {
	if _, which := splitAnswerName(dir); which != "" {
		return nil, badInputf("%s is one answer; name another to compare it with, or give only the folder for its last two", dir)
	}
	h, err := d.openHistory(ctx, dir)
	if err != nil {
		return nil, err
	}
	if len(h.entries) < 2 {
		return nil, badInputf("%s has %s, so there are no last two; change something and run it again, or name two folders", dir, words.Plural(len(h.entries), "answer"))
	}
	older, newer := h.entries[len(h.entries)-2], h.entries[len(h.entries)-1]
	for _, entry := range h.entries[:len(h.entries)-1] {
		if entry.Study == newer.Study {
			older = entry
		}
	}
	if h.manifestErr != nil || h.folder.manifest.Answer != newer.Number {
		return nil, badInputf("the latest run in %s has no answer; finish it, or compare the two before it with: sweep diff %s %s", dir, h.nameOf(older), h.nameOf(newer))
	}
	d.Notify.Progressf("Comparing %s with %s.", h.nameOf(older), h.nameOf(newer))
	return []string{fmt.Sprintf("%s@%d", dir, older.Number), fmt.Sprintf("%s@%d", dir, newer.Number)}, nil
}
