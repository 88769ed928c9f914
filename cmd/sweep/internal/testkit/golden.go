package testkit

import (
	"bytes"
	"flag"
	"os"
	"path/filepath"
	"testing"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/report/text"
)

// Update says that tests are to rewrite the files that they compare with.
var Update = flag.Bool("update", false, "rewrite golden files and generated tables")

// Golden compares a whole answer, as Markdown and then its CSV files, with testdata/NAME.golden.
func Golden(t testing.TB, name string, a *answer.Answer) {
	t.Helper()
	var got bytes.Buffer
	if err := text.WriteMarkdown(&got, a); err != nil {
		t.Fatal(err)
	}
	for _, table := range a.Tables {
		got.WriteString("\n== " + table.File + "\n")
		if err := table.WriteCSV(&got); err != nil {
			t.Fatal(err)
		}
	}
	path := filepath.Join("testdata", name+".golden")
	if *Update {
		if err := os.MkdirAll("testdata", 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, got.Bytes(), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(got.Bytes(), want) {
		t.Errorf("the answer is not that of %s; if it is right, run the test with -update:\n%s", path, &got)
	}
}
