package testkit

import (
	"regexp"
	"slices"
	"testing"

	"sweep/cmd/sweep/internal/model/answer"
)

// mostFindings is a headline and three sentences that support it.
const mostFindings = 4

// A Sentence is a finding or a warning that a study can print, with two cases whose truth
// is known.
type Sentence struct {
	// Pattern is a regular expression that matches it.
	Pattern string
	// True names a case in which it is true, and must be said. False names one in which it
	// would be false, and must not be. That one should be as near to tempting as can be.
	True, False string
}

// CheckSentences holds a study to the list of all that it can say. Besides each sentence's two
// cases, it checks that no answer has too many findings, and that none says anything that is
// not listed. Shared has the patterns of sentences whose cases are in another package's list.
func CheckSentences(t *testing.T, cases map[string]*answer.Answer, sentences []Sentence, shared ...string) {
	t.Helper()
	listed := slices.Clone(shared)
	for _, s := range sentences {
		listed = append(listed, s.Pattern)
		if cases[s.True] == nil || cases[s.False] == nil {
			t.Errorf("%q lacks one of its cases, %q and %q", s.Pattern, s.True, s.False)
			continue
		}
		matches := regexp.MustCompile(s.Pattern).MatchString
		if said := sentencesOf(cases[s.True]); !slices.ContainsFunc(said, matches) {
			t.Errorf("%s: nothing matches %q in %q", s.True, s.Pattern, said)
		}
		if said := sentencesOf(cases[s.False]); slices.ContainsFunc(said, matches) {
			t.Errorf("%s: %q is false, but matches in %q", s.False, s.Pattern, said)
		}
	}
	for name, a := range cases {
		if len(a.Findings) > mostFindings {
			t.Errorf("%s: there are %d findings: %q", name, len(a.Findings), a.Findings)
		}
		for _, said := range sentencesOf(a) {
			if !slices.ContainsFunc(listed, func(pattern string) bool { return regexp.MustCompile(pattern).MatchString(said) }) {
				t.Errorf("%s: %q is not in the list of sentences", name, said)
			}
		}
	}
}

func sentencesOf(a *answer.Answer) []string { return slices.Concat(a.Findings, a.WarningTexts("out")) }
