package program

import (
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"sweep/cmd/sweep/internal/model/experiment"
)

func TestValuesAreHiddenWhereverAWriteEnds(t *testing.T) {
	env := experiment.NewEnv(map[string]string{"KEY": "made-up-key", "LONGER": "made-up-key-2", "PEM": "first line\r\nsecond line\n", "DEBUG": "1"})
	const text = "1 made-up-key\rmade-up-key-2!\n> first line\n> second line\nmade-up-key"
	const want = "1 $KEY\r$LONGER!\n> $PEM\n> $PEM\n$KEY"
	for cut := range len(text) {
		var got strings.Builder
		copyHidden(env, &got, io.MultiReader(strings.NewReader(text[:cut]), strings.NewReader(text[cut:])))
		if got.String() != want {
			t.Errorf("cut at %d: got %q", cut, got.String())
		}
	}
}

func TestAStoredCommandKeepsItsKeyAndNoValue(t *testing.T) {
	withKey := func(value string) *experiment.Command {
		return &experiment.Command{Words: []string{"bot"}, Env: experiment.NewEnv(map[string]string{"KEY": value})}
	}
	c, stored := withKey("made-up-key"), &experiment.Command{}
	data, err := json.Marshal(c)
	must(t, err)
	must(t, json.Unmarshal(data, stored))
	if strings.Contains(string(data)+c.Key(), "made-up-key") || stored.Key() != c.Key() || withKey("other").Key() == c.Key() {
		t.Errorf("%s has the key %s, and had %s", data, stored.Key(), c.Key())
	}
	if got, want := c.SecretKey(), `["bot"] in "" with ["KEY=made-up-key"]`; got != want {
		t.Errorf("stored blocks are named by %s, not %s", want, got)
	}
}

func TestAProgramIsFoundOnThePathOfItsOwnEnv(t *testing.T) {
	dir := tree(t, map[string]string{"ours/bot.exe": "1", "in/venv/bot.exe": "1"})
	for _, name := range []string{"ours/bot.exe", "in/venv/bot.exe"} {
		must(t, os.Chmod(filepath.Join(dir, name), 0o777))
	}
	t.Setenv("PATH", filepath.Join(dir, "ours"))
	for _, c := range []struct {
		env  map[string]string
		want string // the folder that it is found in
	}{
		{map[string]string{"OTHER": "venv"}, "ours"},
		{map[string]string{"PATH": "none" + string(os.PathListSeparator) + "venv"}, "venv"},
		{map[string]string{"PATH": "none"}, "."},
	} {
		command := &experiment.Command{Words: []string{"bot.exe"}, Dir: "in", Env: experiment.NewEnv(c.env)}
		if path, err := Find(command, dir); filepath.Base(filepath.Dir(path)) != c.want || (err == nil) != (path != "") {
			t.Errorf("%v finds %q (%v)", c.env, path, err)
		}
	}
}
