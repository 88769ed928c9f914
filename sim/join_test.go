package sim

import (
	"io/fs"
	"testing"
	"testing/fstest"
)

func TestEveryPartOfAJoinedSourceCounts(t *testing.T) {
	file := func(text string) fs.FS { return fstest.MapFS{"a.go": {Data: []byte(text)}} }
	joined := func(first, second, third string) string {
		source := JoinSources(JoinSources(file(first), file(second)), file(third))
		id, err := code{source: source}.identify()
		if err != nil {
			t.Fatal(err)
		}
		return id
	}
	base := joined("a", "b", "c")
	if joined("x", "b", "c") == base || joined("a", "x", "c") == base || joined("a", "b", "x") == base {
		t.Error("an edit to one part kept the identity")
	}
	if joined("a // note", "b // note", "c // note") != base {
		t.Error("a comment changed the identity")
	}
	if JoinSources(nil, file("a")) != nil || JoinSources(file("a"), nil) != nil {
		t.Error("a source with a part missing is not nil")
	}
}
