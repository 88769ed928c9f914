package upgrade

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"strings"
	"time"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/store/folder"
	"sweep/cmd/sweep/internal/store/journal"
	"sweep/sim"
)

// format1 is what a manifest of format 1 wrote otherwise than one of format 2.
type format1 struct {
	Best       bool `json:"best"`
	Experiment struct {
		Axes []struct {
			Name   string                 `json:"name"`
			Factor int                    `json:"factor"`
			Values []sim.Value            `json:"values"`
			Agents []experiment.AgentSpec `json:"agents"`
		} `json:"axes"`
		Cells []struct {
			MirrorKey  string `json:"mirror_key"`
			MirrorCode string `json:"mirror_code"`
		} `json:"cells"`
		Balance json.RawMessage `json:"balance"`
		Compare json.RawMessage `json:"compare"`
	} `json:"experiment"`
}

// A measure had a number for its statistic.
var (
	numberedStat = regexp.MustCompile(`\{"stat":\d+`)
	statNames    = map[string]string{`{"stat":5`: "win_rate", `{"stat":8`: "score", `{"stat":12`: "mean", `{"stat":17`: "ended"}
)

func decodeFormat1(data []byte) (*format2, error) {
	data = numberedStat.ReplaceAllFunc(data, func(found []byte) []byte {
		return fmt.Appendf(nil, `{"stat":%q`, statNames[string(found)])
	})
	m, err := decodeFormat2(data)
	if err != nil {
		return nil, err
	}
	var old format1
	e := m.Experiment
	err = json.Unmarshal(data, &old)
	if err := cmp.Or(err, json.Unmarshal(old.Experiment.Balance, &e.Fair)); err != nil {
		return nil, err
	}
	m.Options = map[string]json.RawMessage{
		"run": []byte("{}"), "balance": old.Experiment.Balance, "compare": old.Experiment.Compare,
	}[m.Study]
	if m.Options == nil {
		return nil, errors.New("it names no study")
	}
	if old.Best {
		m.Switches = []string{"best"}
	}
	for _, axis := range old.Experiment.Axes {
		side := experiment.NoSide
		if axis.Agents != nil {
			side = len(e.Agents)
			e.Agents = append(e.Agents, axis.Agents)
		}
		e.Keys = append(e.Keys, experiment.NewKey(axis.Name, axis.Factor, side, axis.Values))
	}
	for i, cell := range old.Experiment.Cells {
		if cell.MirrorKey != "" {
			e.Cells[i].Mirror = &experiment.Identity{Key: cell.MirrorKey, Code: cell.MirrorCode}
		}
	}
	return m, nil
}

// writingTime is how long after a ledger of format 1 its files may have been written.
const writingTime = time.Minute

// readLedger1 reads data, if that is a ledger of format 1. It held no sums, so the files
// that it lists are taken to be as sweep wrote them, unless they were saved later.
func (o *Folder) readLedger1(data []byte) {
	var ledger struct {
		Files   []string `json:"files"`
		Results string   `json:"results"`
		Games   string   `json:"games"` // the results that games.csv was made from
	}
	listed, err := os.Stat(folder.LedgerPath(o.dir))
	if err != nil || json.Unmarshal(data, &ledger) != nil {
		return
	}
	// A root keeps a name from leading by a link to a file elsewhere.
	root, err := os.OpenRoot(o.dir)
	if err != nil {
		return
	}
	defer root.Close()
	adopt := func(name string, unique, current bool) {
		info, err := root.Lstat(name)
		if err != nil {
			return
		}
		written := folder.Written{Unique: unique}
		if sum := folder.SumOf(o.path(name)); sum != "" && info.ModTime().Sub(listed.ModTime()) <= writingTime {
			written.Sums = []string{sum}
		}
		o.wrote[name] = written
		o.current[name] = current
	}
	for _, name := range ledger.Files {
		adopt(name, false, true)
	}
	if ledger.Games != "" {
		adopt("games.csv", true, ledger.Games == ledger.Results)
	}
	const copyName = "experiment.toml"
	if text, err := os.ReadFile(o.path(copyName)); err == nil && string(text) == o.Manifest.Experiment.Source {
		o.wrote[copyName] = folder.Written{Sums: []string{folder.SumOf(o.path(copyName))}}
		o.current[copyName] = true
	}
}

// A part is a game or a policy, by its identity now and in format 1.
type part struct{ now, was string }

// mostLineups bounds the line-ups of one game that are looked for in a store.
const mostLineups = 100_000

// markAliases has the store keep the names under which format 1 stored the games of an
// outside module. That release hashed a source's bytes, comments and all. Built-in games
// have the same identities still.
func markAliases(stored *journal.Store, games []*sim.Binding) {
	for _, game := range games {
		lineups := []part{{game.Identity, hashSource1(game.Source, game.Identity)}}
		for side := range game.Info.Sides {
			seats := []part{{}} // which may be empty
			for _, policy := range game.Policies {
				if policy.Sides.Has(side) {
					seats = append(seats, part{policy.Identity, hashSource1(policy.Source, policy.Identity)})
				}
			}
			var longer []part
			for _, lineup := range lineups[:min(len(lineups), mostLineups)] {
				for _, seat := range seats {
					longer = append(longer, part{lineup.now + seat.now, lineup.was + seat.was})
				}
			}
			lineups = longer
		}
		for _, lineup := range lineups {
			if was := experiment.Hash([]byte(lineup.was)); stored.Journals(was) != nil {
				stored.Alias(experiment.Hash([]byte(lineup.now)), was)
			}
		}
	}
}

// hashSource1 returns the identity that format 1 gave a source. One with no files has the
// same identity now.
func hashSource1(source fs.FS, now string) string {
	if source == nil {
		return now
	}
	var list []byte
	err := fs.WalkDir(source, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.HasSuffix(path, "_test.go") {
			return err
		}
		text, err := fs.ReadFile(source, path)
		list = fmt.Appendf(list, "%q %s\n", path, experiment.Hash(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))))
		return err
	})
	if err != nil || list == nil {
		return now
	}
	const simPackage = "010895ece36f6c11eaf835ad" // as that release hashed it
	return experiment.Hash([]byte(simPackage + experiment.Hash(list)))
}
