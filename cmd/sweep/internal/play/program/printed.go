package program

import (
	"bytes"
	"encoding/json"
	"fmt"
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

// read returns the result, and fills in the metrics. Its error follows the quoted
// line in a sentence.
func (p printed) read(game *experiment.ExternalGame, seated sim.Sides, metrics []int64) (result sim.Result, err error) {
	info := &game.Info
	if !info.NoWinners {
		result.Winners, err = p.winners(info, seated)
		if err != nil {
			return result, err
		}
	}
	if game.Ranked || !p.hasWinners() {
		if err := addPlaces(&result, info, seated, p.places(info)); err != nil {
			return result, err
		}
	}
	// With only one ending there is nothing to tell, unless the file named it.
	if len(info.Ends) > 1 || p.field("end") != nil && info.Ends[0] != experiment.DefaultEnd {
		result.End = slices.Index(info.Ends, p.text("end"))
	}
	if result.End < 0 {
		return result, fmt.Errorf(`whose "end" should be one of %q, as listed under [external]`, info.Ends)
	}
	for i, metric := range info.Metrics {
		value := p.field(metric.Name)
		if value == nil {
			return result, fmt.Errorf("which has no %q; every game must give every metric listed under [external], or null for it", metric.Name)
		}
		value = metricValue(value)
		if value[0] == '[' {
			return result, fmt.Errorf("which gives %q several values, where one is wanted", metric.Name)
		}
		if value[0] == '"' {
			return result, fmt.Errorf("whose %q should be a number, true, false or null", metric.Name)
		}
		metrics[i], err = readMetric(metric, value)
		if err != nil {
			return result, err
		}
	}
	return result, nil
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

func (p printed) winners(info *sim.Info, seated sim.Sides) (sim.Sides, error) {
	value := p.field("winners")
	if value == nil {
		value = p.field("winner")
	}
	var winners sim.Sides
	for _, name := range namesIn(value) {
		sides := sidesCalled(info, name) & seated
		if sides == 0 && !slices.Contains(nobody, strings.ToLower(name)) {
			return 0, cannotWin(info, seated, name)
		}
		winners |= sides
	}
	return winners, nil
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
