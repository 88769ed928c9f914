package sim

import (
	"fmt"
	"slices"
)

// A Team is sides that win and lose together.
type Team struct {
	Name  string   `json:"name"`
	Sides []string `json:"sides"`
}

// Cooperative reports whether all sides are in one team, which plays against the
// game itself. A game that it does not win is then a loss, and not a draw.
func (in *Info) Cooperative() bool {
	return len(in.Teams) == 1 && len(in.Teams[0].Sides) == len(in.Sides)
}

func (in *Info) checkTeams() error {
	if in.NoWinners && len(in.Teams) > 0 {
		return fmt.Errorf("a game that nobody wins has no use for the team %q", in.Teams[0].Name)
	}
	var names, members []string
	for _, team := range in.Teams {
		names = append(names, team.Name)
		if len(team.Sides) == 0 {
			return fmt.Errorf("the team %q has no sides", team.Name)
		}
		for _, side := range team.Sides {
			if in.SideIndex(side) < 0 {
				return fmt.Errorf("the team %q has %q, which is not a side", team.Name, side)
			}
			if slices.Contains(members, side) {
				return fmt.Errorf("%s is listed twice; a side can be in only one team", side)
			}
			members = append(members, side)
		}
	}
	return distinct("team", names)
}
