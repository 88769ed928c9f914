package driver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"sweep/cmd/sweep/internal/input/parse"
	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/store/folder"
	"sweep/cmd/sweep/internal/store/journal"
	"sweep/cmd/sweep/internal/store/upgrade"
	"sweep/cmd/sweep/internal/study"
	"sweep/cmd/sweep/internal/study/catalog"
)

// resultsDir holds the run folders for which no --out is given.
const resultsDir = "results"

// folderName returns the name of the default folder for a run of an experiment file.
func folderName(file string, s folder.Shard) string {
	name := filepath.Base(file)
	if stem := strings.TrimSuffix(name, filepath.Ext(name)); strings.EqualFold(filepath.Ext(name), ".toml") && strings.Trim(stem, ".") != "" {
		name = stem
	}
	if s.Count == 0 {
		return name
	}
	return fmt.Sprintf("%s-shard-%d-of-%d", name, s.Index, s.Count)
}

// A runFolder is a run folder of any format, opened for reading.
type runFolder struct {
	dir string
	// manifest may lack its experiment until that is loaded.
	manifest *folder.Manifest
	old      *upgrade.Folder // nil if the folder has today's format
}

func (d *Driver) openFolder(dir string) (*runFolder, error) {
	m, err := folder.ReadHead(dir)
	if !errors.Is(err, folder.ErrOld) {
		return &runFolder{dir: dir, manifest: m}, badInput(err)
	}
	old, err := upgrade.Open(dir, upgrade.Program{Games: d.Games, Keys: parse.Keys, HasEnv: parse.HasEnv, HideEnv: parse.HideEnv})
	if err != nil {
		return nil, badInput(err)
	}
	return &runFolder{dir: dir, manifest: old.Manifest, old: old}, nil
}

// readRun opens a folder's latest run, with its experiment, and its store as that run had it.
func (d *Driver) readRun(ctx context.Context, dir string) (*folder.Manifest, *journal.Store, error) {
	r, err := d.openFolder(dir)
	if err != nil {
		return nil, nil, err
	}
	stored, err := d.viewStore(ctx, r)
	return r.manifest, stored, err
}

// viewStore is readRun for a folder that is open.
func (d *Driver) viewStore(ctx context.Context, r *runFolder) (*journal.Store, error) {
	if err := r.manifest.Load(r.dir); err != nil {
		return nil, badInput(err)
	}
	stored, err := d.openStore(ctx, r)
	if err == nil {
		stored.ViewAs(r.manifest.Journal)
	}
	return stored, err
}

// openStore opens a folder's journals, and reports any damage.
func (d *Driver) openStore(ctx context.Context, r *runFolder) (*journal.Store, error) {
	defer d.watchStep("reading the stored games")()
	stored, err := interruptibly(ctx, func() (*journal.Store, error) {
		if r.old != nil {
			return r.old.OpenStore()
		}
		return journal.Open(folder.StoreDir(r.dir))
	})
	if err != nil {
		return nil, cmp.Or(context.Cause(ctx), badInput(err))
	}
	if n := len(stored.Damaged); n > 0 {
		d.Notify.Warnf("skipped %s in the store (%s). Nothing else is lost, and a run plays again whatever it needs of them.",
			words.Plural(n, "damaged line"), strings.Join(stored.Damaged[:min(n, 3)], ", "))
	}
	return stored, nil
}

// firstAnswer returns the answer that an old folder shows, or nil.
func firstAnswer(ctx context.Context, old *upgrade.Folder) (*upgrade.First, error) {
	return old.Answer(func(m *folder.Manifest, stored *journal.Store) (*answer.Answer, error) {
		a, err := answerFromGames(ctx, m, stored)
		if errors.Is(err, study.ErrNoGames) {
			return nil, nil
		}
		return a, err
	})
}

// lock takes a folder for writing, and gives it today's format.
func (d *Driver) lock(ctx context.Context, dir string) (*folder.Folder, error) {
	f, err := folder.Lock(dir, catalog.Studies.Files()...)
	if err != nil {
		return nil, badInput(err)
	}
	f.Notify = d.Notify
	if f.Unguarded {
		d.Notify.Warnf("the disk of %s has no file locks, so see that no other sweep writes there at the same time.", dir)
	}
	if err := d.migrate(ctx, f); err != nil {
		f.Unlock()
		return nil, err
	}
	return f, nil
}

func (d *Driver) migrate(ctx context.Context, f *folder.Folder) error {
	r, err := d.openFolder(f.Dir)
	if errors.Is(err, folder.ErrNew) {
		return err
	}
	if err != nil || r.old == nil {
		return nil // a run replaces a manifest that is missing or damaged
	}
	first, err := firstAnswer(ctx, r.old)
	if err != nil {
		return err
	}
	return r.old.Migrate(f, first)
}

// ownPaths returns a run folder and all that runs write in it. No command depends on
// those, even if that folder is its own.
func ownPaths(dir string) []string {
	return append(folder.Paths(dir, catalog.Studies.Files()...), dir)
}
