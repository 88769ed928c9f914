package upgrade

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"time"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/store/folder"
	"sweep/cmd/sweep/internal/store/journal"
	"sweep/stats"
)

const (
	summaryName = "summary.json"
	pageName    = "report.html"
)

// A First is the answer that an old folder shows, as the first entry of its history.
type First struct {
	Answer *answer.Answer
	Entry  folder.Entry
	// Files has those that show the answer better than it can now be drawn.
	Files []folder.File
	// Unique has those that nothing can make again. They stay where they are.
	Unique []folder.File
}

// A Recall answers a run from its stored games, by today's rule. It returns nil if that
// finds none to answer from.
type Recall func(*folder.Manifest, *journal.Store) (*answer.Answer, error)

// Answer returns nil if the folder shows no answer.
func (o *Folder) Answer(recall Recall) (*First, error) {
	if o.shown == nil {
		return nil, nil
	}
	stored, err := o.openStoreUpTo(o.lastJournal)
	if err != nil {
		return nil, err
	}
	defer stored.Close()
	o.shown.Before = stored.Journal() - 1
	today, err := recall(o.shown, stored)
	if err != nil {
		return nil, err
	}
	first := &First{Answer: today, Unique: o.wholeFiles(func(name string) bool { return o.wrote[name].Unique })}
	old := o.readSummary()
	if today == nil || old != nil && !old.isMatchedBy(today) {
		first.Answer, err = o.oldAnswer(old, stored)
		first.Files = o.wholeFiles(o.isForReading)
	} else if old != nil {
		today.Findings = old.Findings // the figures are the same, and no answer is reworded
	}
	if err != nil || first.Answer == nil {
		return nil, err
	}
	first.Entry = folder.NewEntry(first.Answer)
	first.Entry.Number = 1
	if info, err := os.Stat(folder.LedgerPath(o.dir)); err == nil {
		first.Entry.Time = info.ModTime().UTC().Truncate(time.Second)
	}
	return first, nil
}

// isWhole reports whether a file of the answer that is shown is as sweep wrote it.
func (o *Folder) isWhole(name string) bool {
	return o.current[name] && slices.Contains(o.wrote[name].Sums, folder.SumOf(o.path(name)))
}

// wholeFiles returns those that are wanted, of the files for which isWhole is true.
func (o *Folder) wholeFiles(wanted func(name string) bool) (files []folder.File) {
	for _, name := range slices.Sorted(maps.Keys(o.wrote)) {
		if wanted(name) && o.isWhole(name) {
			files = append(files, folder.Copy(name, o.path(name)))
		}
	}
	return files
}

// isForReading reports whether a file is a chart, the Markdown, or a page that quotes no secret.
func (o *Folder) isForReading(name string) bool {
	return strings.HasPrefix(name, "plots/") || name == "summary.md" || name == pageName && !o.hadSecrets()
}

// oldAnswer makes an answer of a summary.json, and gives it the rows of its cells. Without
// that file it has only the rows. It returns nil if there are none either.
func (o *Folder) oldAnswer(old *oldSummary, stored *journal.Store) (*answer.Answer, error) {
	m, e := o.shown, o.shown.Experiment
	command := []string{"sweep", m.Study, words.Path(e.File)}
	for _, name := range m.Switches {
		command = append(command, "--"+name)
	}
	a := &answer.Answer{
		Study: m.Study, Command: words.Shell(append(command, e.Flags...)...), Experiment: e, Title: e.Heading(), Headline: true,
		Subtitle: fmt.Sprintf("%s, seed %d, as an earlier sweep answered it", e.Game.Name, e.Seed),
	}
	a.Check.Add(stats.Open, "an earlier sweep gave this answer, so ask again to check it")
	rows, err := rebuildRows(m, stored, old)
	if err != nil || rows == nil && old == nil {
		return nil, err
	}
	if rows != nil {
		a.Cells = &answer.Cells{Summary: rows, Chief: e.MainMeasure()}
	}
	if old == nil {
		a.Findings = []string{"The folder has lost its tables, so these are only the figures of its stored games."}
		a.Tables = []answer.Table{answer.CellsTable(rows)}
		return a, nil
	}
	a.Findings, a.Tables, a.Unfinished = old.Findings, old.Tables, !old.Complete
	for _, warning := range old.Warnings {
		a.Warnf("%s", warning)
	}
	if text, err := os.ReadFile(o.path("tuned.toml")); err == nil && o.isWhole("tuned.toml") {
		a.Texts = map[string]string{"tuned.toml": string(text)}
		if o.hadSecrets() {
			a.Texts["tuned.toml"], err = o.program.HideEnv(string(text))
		}
		return a, err
	}
	return a, nil
}
