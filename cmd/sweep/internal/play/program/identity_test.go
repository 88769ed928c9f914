package program

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sweep/cmd/sweep/internal/model/experiment"
)

// tree makes a folder of files.
func tree(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		writeFile(t, dir, name, text)
	}
	return dir
}

func writeFile(t testing.TB, dir, name, text string) {
	t.Helper()
	path := filepath.Join(dir, name)
	must(t, errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666)))
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestReuseFilesFollowsTheListedCodeAlone(t *testing.T) {
	// The long line puts a line ending across the edge of the reader's buffer.
	long := strings.Repeat("x", 64<<10-1)
	files := map[string]string{"in/run": "a\nb\n", "in/bot.py": long + "\n", "in/model.bin": "\x00\n", "in/lib/deep/x.py": "x", "in/notes.txt": ""}
	command := experiment.Command{Words: []string{"./run", "bot.py", "--model=model.bin"}, Dir: "in", Files: []string{"lib"}, Reuse: experiment.ReuseFiles}
	identify := func(c experiment.Command, edits map[string]string) string {
		edited := maps.Clone(files)
		maps.Copy(edited, edits)
		id, err := new(Files).Of(tree(t, edited), &c)
		if err != nil {
			t.Fatal(err)
		}
		return id.Hash
	}
	want := identify(command, nil)
	for _, c := range []struct {
		file, text string
		same       bool
	}{
		{"in/notes.txt", "edited", true},
		{"in/run", "a\r\nb\r\n", true},
		{"in/bot.py", long + "\r\n", true},
		{"in/lib/__pycache__/x.pyc", "", true},
		{"in/lib/.DS_Store", "", true},
		{"in/lib/results/x/store/run.json", "", true},
		{"in/run", "a\nb\n\r", false},
		{"in/run", "a\n\rb\n", false},
		{"in/bot.py", long + "y\n", false},
		{"in/model.bin", "\x00\r\n", false},
		{"in/lib/deep/x.py", "y", false},
		{"in/lib/new.py", "", false},
	} {
		if same := identify(command, map[string]string{c.file: c.text}) == want; same != c.same {
			t.Errorf("after writing %.20q to %s, the identity's being the same is %v", c.text, c.file, same)
		}
	}
	command.Files = []string{"./lib/**/*.py", "bot.py"}
	if identify(command, nil) != want {
		t.Error("another way to list the same files changed the identity")
	}
	command.Words = append(command.Words, "--fast")
	if identify(command, nil) == want {
		t.Error("another word did not change the identity")
	}
}

func TestIdentityFindsAFileAboveALinkedFolder(t *testing.T) {
	link := filepath.Join(t.TempDir(), "link")
	if err := os.Symlink(filepath.Join(tree(t, map[string]string{"bot.py": "", "in/x.toml": ""}), "in"), link); err != nil {
		t.Skip(err)
	}
	var files Files
	_, err := files.Of(link, &experiment.Command{Words: []string{"python3", "../bot.py"}})
	if err != nil || files.Hashes()["../bot.py"] == "" {
		t.Errorf("the files are %q (%v)", files.Hashes(), err)
	}
}

func TestGlob(t *testing.T) {
	dir := tree(t, map[string]string{"a.py": "", ".env": "", "v[1].py": "", "{a,b}.c": "", "a.c": "", "b.c": "", "lib/b.py": "", "lib/c.txt": "", "lib/deep/d.py": "", "lib/.git/e.py": ""})
	_ = os.Symlink("..", filepath.Join(dir, "lib", "deep", "loop")) // where the system allows one
	for pattern, want := range map[string]string{
		"*.py":                     "a.py v[1].py",
		"v[1].py":                  "v[1].py",
		"[ab].py":                  "a.py",
		"{a,b}.c":                  "{a,b}.c",
		"{a,b}.*":                  "{a,b}.c",
		"[!a].c":                   "a.c",
		"[^a].c":                   "b.c",
		"*/../a.py":                "a.py",
		".e*":                      ".env",
		"lib":                      "lib/b.py lib/c.txt lib/deep/d.py",
		"lib/":                     "lib/b.py lib/c.txt lib/deep/d.py",
		"lib/**":                   "lib/b.py lib/c.txt lib/deep/d.py",
		"**/*.py":                  "a.py lib/b.py lib/deep/d.py v[1].py",
		"*/*.txt":                  "lib/c.txt",
		"lib/../a.py":              "a.py",
		"lib/.git":                 "lib/.git/e.py",
		filepath.Join(dir, "a.p?"): filepath.ToSlash(filepath.Join(dir, "a.py")),
		"*.rs":                     "",
		"a.py/x":                   "",
	} {
		names, err := glob(dir, pattern)
		slices.Sort(names)
		if got := strings.Join(slices.Compact(names), " "); got != want || (err == nil) != (want != "") {
			t.Errorf("%s gives %q and %v, want %q", pattern, got, err, want)
		}
	}
}
