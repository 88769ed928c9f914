package sim

// TokenHash returns the game's key in released.txt.
func (g *Game[V, M]) TokenHash() (string, error) { return g.code().tokenHash() }

// TokenHash returns the policy's key in released.txt.
func (p *Policy[V, M]) TokenHash() (string, error) { return p.code().tokenHash() }
