package main

import (
	"strings"
	"testing"
	"unicode/utf8"
)

func TestListFitsItsWidth(t *testing.T) {
	for _, command := range []string{"list", "list ctf", "list battleship", "list duel"} {
		for line := range strings.SplitSeq(sweep(strings.Fields(command)...).want(t, 0).stdout, "\n") {
			if utf8.RuneCountInString(line) > 120 {
				t.Errorf("sweep %s prints %q", command, line)
			}
		}
	}
}
