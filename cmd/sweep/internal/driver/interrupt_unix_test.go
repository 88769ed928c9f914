//go:build unix

package driver

import (
	"context"
	"errors"
	"path/filepath"
	"syscall"
	"testing"

	"sweep/cmd/sweep/internal/store/folder"
)

// A pipe that nobody writes to stands in for a journal that takes long to read.
func TestReadingTheStoredGamesCanBeInterrupted(t *testing.T) {
	f := newFixture(t, "run", "game = 'ctf'\ngames_per_cell = 10")
	f.ask(t)
	if err := syscall.Mkfifo(filepath.Join(folder.StoreDir(f.request.Out), "journal-0002.jsonl"), 0o666); err != nil {
		t.Fatal(err)
	}
	for name, command := range map[string]func(context.Context) error{
		"run": func(ctx context.Context) error {
			_, err := f.driver.Ask(ctx, f.request)
			return err
		},
		"replay": func(ctx context.Context) error {
			_, err := f.driver.OpenGame(ctx, f.request.Out, GameRequest{})
			return err
		},
	} {
		ctx, cancel := context.WithCancel(t.Context())
		f.driver.Watch = func(progress func() Progress) func() {
			if progress().Step == "reading the stored games" {
				cancel()
			}
			return func() {}
		}
		if err := command(ctx); !errors.Is(err, context.Canceled) {
			t.Errorf("%s ended with %v", name, err)
		}
		cancel()
	}
}
