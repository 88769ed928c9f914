package sim

// Ladder returns the policies of a side's ladder, weakest first. It leaves out
// any that Info.Ladders names but that were not bound with the game.
func (b *Binding) Ladder(side int) []string {
	var ladder []string
	for _, name := range b.Info.Ladders[b.Info.Sides[side].Name] {
		if b.Policy(side, name) != nil {
			ladder = append(ladder, name)
		}
	}
	return ladder
}
