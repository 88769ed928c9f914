package program

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"sweep/sim"
)

// addPlaces gives a result the "places" that a game sent, if any. Without winners,
// the first of them wins. Its error follows the quoted line in a sentence.
func addPlaces(result *sim.Result, info *sim.Info, seated sim.Sides, value json.RawMessage) error {
	if value == nil || info.NoWinners || textOf(value) == "" {
		return nil
	}
	byName, err := placesByName(info, seated, value)
	if err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		sides := sidesCalled(info, name) & seated
		if sides == 0 {
			return fmt.Errorf(`whose "places" has %.100q; the sides in this game are %q`, name, sideNames(info, seated))
		}
		if byName[name] == "" {
			continue
		}
		place, err := strconv.ParseFloat(byName[name], 64)
		if err != nil || place < 1 || place > sim.MaxSides || place != float64(int(place)) {
			return fmt.Errorf(`whose "places" puts %s at %.100s; a place is a whole number from 1, the best, to %d`, name, byName[name], sim.MaxSides)
		}
		for side := range info.Sides {
			if sides.Has(side) {
				result.Places.Set(side, int(place))
			}
		}
	}
	first := result.Places.First()
	if result.Winners == 0 {
		result.Winners = first
	}
	if first != 0 && result.Winners&first == 0 {
		return errors.New(`whose "places" has no winner first; 1 is the best place`)
	}
	return nil
}

// placesByName takes an object of places, a list of places in the order of the sides,
// or a list of names in the order that they finished, with a list for each tie. The
// places are as they were written, and "" for null.
func placesByName(info *sim.Info, seated sim.Sides, value json.RawMessage) (map[string]string, error) {
	byName := map[string]string{}
	var object map[string]json.RawMessage
	if json.Unmarshal(value, &object) == nil {
		for name, place := range object {
			byName[name] = textOf(place)
		}
		return byName, nil
	}
	items := namesIn(value)
	if !slices.ContainsFunc(items, func(item string) bool { return sidesCalled(info, item) != 0 || !isNumberOrNull(item) }) {
		sides := sideNames(info, seated)
		if len(items) != 0 && len(items) != len(sides) {
			return nil, fmt.Errorf(`whose "places" should have a number for each of %q`, sides)
		}
		for i, place := range items {
			byName[sides[i]] = place
		}
		return byName, nil
	}
	for i, item := range items {
		var tied []string
		if json.Unmarshal([]byte(item), &tied) != nil {
			tied = []string{item}
		}
		for _, name := range tied {
			if byName[name] != "" {
				return nil, fmt.Errorf(`whose "places" has %.100q twice`, name)
			}
			byName[name] = strconv.Itoa(i + 1)
		}
	}
	return byName, nil
}

func isNumberOrNull(text string) bool {
	_, err := strconv.ParseFloat(text, 64)
	return err == nil || text == ""
}
