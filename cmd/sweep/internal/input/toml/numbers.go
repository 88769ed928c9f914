package toml

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/BurntSushi/toml"

	"sweep/cmd/sweep/internal/model/words"
	"sweep/sim"
)

// This file is about numbers as people type them, where TOML would refuse them or,
// worse, read something else.

// A notation is a way of writing a number that TOML does not take.
type notation struct {
	pattern *regexp.Regexp
	// advice says what to write instead, given the pattern's groups.
	advice func(groups []string) string
}

const decimal = `(-?\d+(?:\.\d+)?)`

func whole(pattern string) *regexp.Regexp { return regexp.MustCompile(`^(?:` + pattern + `)$`) }

var notDigit = regexp.MustCompile(`[^-\d]`)

// The first that matches is used.
var notations = []notation{
	{whole(`-?[1-9]\d{0,2}(?:[,. '’\x{a0}\x{202f}]\d{3})+`), func(g []string) string {
		return "thousands are written " + notDigit.ReplaceAllString(g[0], "_")
	}},
	{whole(`(-?\d+),(\d+)`), func(g []string) string {
		return fmt.Sprintf("write %s.%s for a fraction, or [%[1]s, %[2]s] for two values", g[1], g[2])
	}},
	{whole(decimal + ` ?([kKM]|thousand|million|billion)`), func(g []string) string {
		power := map[string]int{"k": 3, "K": 3, "thousand": 3, "M": 6, "million": 6, "billion": 9}[g[2]]
		return "write " + shifted(g[1], power)
	}},
	{whole(decimal + ` ?%`), func(g []string) string {
		return fmt.Sprintf("%s%% is written %s", g[1], shifted(g[1], -2))
	}},
	{whole(decimal + ` ?(?:\.\.\.?|…|–|-|:|to) ?` + decimal), func(g []string) string {
		return fmt.Sprintf("a range is written { from = %s, to = %s }", g[1], g[2])
	}},
	{whole(`10 ?(?:\^|\*\*) ?(-?\d+)`), func(g []string) string { return "write 1e" + g[1] }},
	{whole(`\d+ ?/ ?\d+`), func([]string) string { return "write a fraction as a decimal, such as 0.25" }},
	{whole(`(-?)\.(\d+)`), func(g []string) string { return fmt.Sprintf("write %s0.%s", g[1], g[2]) }},
	{whole(`(-?\d+)\.`), func(g []string) string { return "write " + g[1] }},
	{whole(`(-?)0+([1-9]\d*)`), func(g []string) string { return "write " + g[1] + g[2] + ", with no zero in front" }},
	{whole(`[−–]` + decimal), func(g []string) string { return "write -" + g[1] + ", with a plain hyphen" }},
	{whole(decimal + ` ?(ms|s|m|h)`), func(g []string) string { return fmt.Sprintf(`a time goes in quotes, as in "%s%s"`, g[1], g[2]) }},
}

// shifted returns a number times a power of ten, with its thousands marked.
func shifted(number string, power int) string {
	x, _ := strconv.ParseFloat(fmt.Sprint(number, "e", power), 64)
	v := sim.NumberValue(x)
	if v.Kind() != sim.KindInt {
		return v.String()
	}
	return strings.ReplaceAll(words.Count(int64(x)), ",", "_")
}

// numberAdvice says how to write what looks like a number, or returns "".
func numberAdvice(typed string) string {
	for _, s := range notations {
		if groups := s.pattern.FindStringSubmatch(strings.TrimSpace(typed)); groups != nil {
			return s.advice(groups)
		}
	}
	return ""
}

var bareList = whole(decimal + `(?:, ?` + decimal + `)+`)

// MeantAsNumber says how to write the numbers that a flag's bare word looks like.
// It returns "" for any other node, and for a time, which is text anyway.
func (n *Node) MeantAsNumber() string {
	typed := n.value.String()
	if _, err := time.ParseDuration(typed); !n.bare || err == nil {
		return ""
	}
	advice := numberAdvice(typed)
	if advice == "" && bareList.MatchString(typed) {
		return "a list is written [" + typed + "]"
	}
	return advice
}

// betweenValues matches all that can stand between two values on a line. A comma
// with no space after it may be part of a number.
var betweenValues = regexp.MustCompile(`[^,{]*=|[\[\]{}]|,\s|,$`)

// textOrComment leaves alone an apostrophe after a digit, as in 10'000.
var textOrComment = regexp.MustCompile(`"(?:\\.|[^"])*"?|\B'[^']*'?|#.*`)

// lineAdvice is [numberAdvice] for the values on a line that the decoder refused.
func lineAdvice(line string) string {
	for _, value := range betweenValues.Split(textOrComment.ReplaceAllString(line, " "), -1) {
		if _, err := toml.Decode("value = "+value, &struct{}{}); err == nil {
			continue
		}
		if advice := numberAdvice(value); advice != "" {
			return advice
		}
	}
	return ""
}

// grouped matches a decimal that is also a way of writing thousands.
var grouped = whole(`-?[1-9]\d{0,2}\.\d{3}`)

// CheckGrouping refuses a number such as 10.000, where a whole one is wanted or
// where it would be an odd way to write a decimal.
func (n *Node) CheckGrouping(wholeWanted bool) error {
	if !grouped.MatchString(n.raw) || !wholeWanted && !strings.HasSuffix(n.raw, ".000") {
		return nil
	}
	if n.value.Kind() != sim.KindInt {
		return n.Errorf("%s is not a whole number; %s", n.raw, numberAdvice(n.raw))
	}
	return n.Errorf("%s could mean two numbers; write %v, or %s for thousands", n.raw, n.value, strings.Replace(n.raw, ".", "_", 1))
}

var (
	comment     = regexp.MustCompile(`#.*`)
	numberList  = whole(`\[[-+\d\s,._eE]*\]`)
	spacedComma = regexp.MustCompile(`,[ \t]+[-+\d]`)
	tightCommas = regexp.MustCompile(`[-\d._]+(?:,\d+)+`)
	commaInside = whole(`-?[1-9]\d{0,2}(?:,\d{3})+|-?0,[1-9]\d+|-?0,5`)
)

var errAmbiguous = errors.New("could be one number or several")

// checkCommas refuses a list such as [750, 1,500], whose commas do not all look
// like the ones between its values. It says how many lines below the list's first the fault is.
func checkCommas(list string) (linesBelow int, err error) {
	list = comment.ReplaceAllString(list, "")
	if !numberList.MatchString(list) || !spacedComma.MatchString(list) {
		return 0, nil
	}
	for _, at := range tightCommas.FindAllStringIndex(list, -1) {
		if typed := list[at[0]:at[1]]; commaInside.MatchString(typed) {
			err := fmt.Errorf("%s %w; %s, and the values of a list have a space after each comma", typed, errAmbiguous, numberAdvice(typed))
			return strings.Count(list[:at[0]], "\n"), err
		}
	}
	return 0, nil
}

// Unquote returns the end of a message about text that was meant as a number, a
// truth value or a list; otherwise "".
func Unquote(v sim.Value) string {
	if v.Kind() != sim.KindText {
		return ""
	}
	text := v.String()
	if advice := numberAdvice(text); advice != "" {
		return " (" + advice + ")"
	}
	if _, err := strconv.ParseFloat(text, 64); err == nil || text == "true" || text == "false" {
		return ", without quotes"
	}
	if strings.Contains(text, ",") {
		return ", or a list in brackets such as [1, 2]"
	}
	return ""
}
