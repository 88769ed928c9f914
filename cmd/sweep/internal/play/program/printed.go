package program

import (
	"bytes"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/sim"
)

// A printed is a line of a program's output that may be its result: the fields of a
// JSON object or of key=value pairs, each as JSON.
type printed map[string]json.RawMessage

// parsePrinted returns nil for a line that is neither.
func parsePrinted(line []byte) printed {
	if !bytes.HasPrefix(line, []byte("{")) {
		return parsePairs(string(line))
	}
	var fields, metrics printed
	if json.Unmarshal(line, &fields) != nil {
		return nil
	}
	if json.Unmarshal(fields["metrics"], &metrics) == nil {
		maps.Copy(fields, metrics)
	}
	return fields
}

// pair matches key=value or key="a value", and the space, comma or semicolon after it.
var pair = regexp.MustCompile(`^([^\s=]+)=("(?:[^"\\]|\\.)*"|\S*?)[,;]?(?:\s+|$)`)

// parsePairs makes an array of the values of a key that has several.
func parsePairs(line string) printed {
	values := map[string][]string{}
	for line != "" {
		match := pair.FindStringSubmatch(line)
		if match == nil {
			return nil
		}
		key, value := match[1], string(pairValue(match[2]))
		values[key] = append(values[key], value)
		line = line[len(match[0]):]
	}
	fields := printed{}
	for key, all := range values {
		fields[key] = json.RawMessage(all[0])
		if len(slices.Compact(slices.Clone(all))) > 1 {
			fields[key] = json.RawMessage("[" + strings.Join(all, ",") + "]")
		}
	}
	return fields
}

// pairValue spells a value as JSON would, except that a number stays as it was typed.
func pairValue(text string) json.RawMessage {
	if _, err := strconv.ParseFloat(text, 64); err == nil || strings.HasPrefix(text, `"`) {
		return json.RawMessage(text)
	}
	return experiment.CompactJSON(text)
}

// field returns the field with this key, or else with it in another case, or nil.
func (p printed) field(key string) json.RawMessage {
	if value := p[key]; value != nil {
		return value
	}
	for _, other := range slices.Sorted(maps.Keys(p)) {
		if strings.EqualFold(other, key) {
			return p[other]
		}
	}
	return nil
}

// text returns a field that is a string or a number, and "" for null.
func (p printed) text(key string) string { return textOf(p.field(key)) }

func textOf(value json.RawMessage) string {
	var text string
	if json.Unmarshal(value, &text) != nil {
		return string(value)
	}
	return text
}

// isResult tells a result from a line of a log, which may have the same form.
func (p printed) isResult(info *sim.Info) bool {
	if !info.NoWinners {
		return p.hasWinners() || p.places(info) != nil
	}
	return slices.ContainsFunc(info.Metrics, func(m sim.Metric) bool { return p.field(m.Name) != nil })
}

func (p printed) hasWinners() bool { return p.field("winner") != nil || p.field("winners") != nil }

// places returns that field, unless a metric has its name.
func (p printed) places(info *sim.Info) json.RawMessage {
	if info.MetricIndex("places") >= 0 {
		return nil
	}
	return p["places"]
}

// mentionOfResult returns a pattern for a key that makes a line a result, followed by = or :.
func mentionOfResult(info *sim.Info) *regexp.Regexp {
	keys := []string{"winners?"}
	if info.MetricIndex("places") < 0 {
		keys = append(keys, "places")
	}
	if info.NoWinners {
		keys = nil
		for _, metric := range info.Metrics {
			keys = append(keys, regexp.QuoteMeta(metric.Name))
		}
	}
	return regexp.MustCompile(`(?i)(^|\W)(` + strings.Join(keys, "|") + `)["']?\s*[=:]`)
}

// asAnswer returns the result as a program that answers messages would have sent it.
func (p printed) asAnswer(info *sim.Info, seated sim.Sides) *playAnswer {
	answer := &playAnswer{Places: p.places(info), End: p.text("end"), Metrics: printed{}, storyAnswer: *p.story(info)}
	if p.hasWinners() || textOf(answer.Places) == "" {
		answer.Winners = experiment.CompactJSON(p.winners(info, seated))
	}
	// With only one ending there is nothing to tell, unless the file named it.
	if len(info.Ends) == 1 && (p.field("end") == nil || info.Ends[0] == experiment.DefaultEnd) {
		answer.End = info.Ends[0]
	}
	for _, metric := range info.Metrics {
		if value := p.field(metric.Name); value != nil {
			answer.Metrics[metric.Name] = metricValue(value)
		}
	}
	return answer
}

// metricValue takes null, true and false as most languages print them.
func metricValue(value json.RawMessage) json.RawMessage {
	switch text := strings.ToLower(textOf(value)); text {
	case "", "null", "none", "nil":
		return json.RawMessage("null")
	case "true", "false":
		return json.RawMessage(text)
	}
	return value
}

// winners returns the names of the winning sides as the file spells them. A name that stands
// for no seated side is left as it is, to be refused.
func (p printed) winners(info *sim.Info, seated sim.Sides) []string {
	value := p.field("winners")
	if value == nil {
		value = p.field("winner")
	}
	winners := []string{}
	for _, name := range namesIn(value) {
		sides := sidesCalled(info, name) & seated
		winners = append(winners, sideNames(info, sides)...)
		if sides == 0 && !slices.Contains(nobody, strings.ToLower(name)) {
			winners = append(winners, name)
		}
	}
	return winners
}

// nobody lists the ways to say that there is no winner. A side may take one as its name.
var nobody = []string{"", "none", "null", "nil", "draw", "tie"}

// namesIn takes an array, or text with commas.
func namesIn(value json.RawMessage) (names []string) {
	var list []json.RawMessage
	if json.Unmarshal(value, &list) != nil {
		for name := range strings.SplitSeq(textOf(value), ",") {
			names = append(names, strings.TrimSpace(name))
		}
	}
	for _, item := range list {
		names = append(names, textOf(item))
	}
	return names
}

// sidesCalled returns the side with a name, in any case, or else the team's sides.
func sidesCalled(info *sim.Info, name string) (sides sim.Sides) {
	for side, s := range info.Sides {
		if strings.EqualFold(s.Name, name) {
			return sim.Only(side)
		}
	}
	for _, team := range info.Teams {
		if strings.EqualFold(team.Name, name) {
			for _, member := range team.Sides {
				sides |= sim.Only(info.SideIndex(member))
			}
		}
	}
	return sides
}
