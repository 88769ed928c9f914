package battleship

// A grid has a T for each square. Its rows are a power of two apart, and so are
// found with a shift, and with no bounds check.
type grid[T any] [stride * stride]T

const (
	stride   = 32
	gridMask = stride*stride - 1
)

func (s Square) inGrid() bool { return uint(s.Row|s.Col) < stride }

// index returns the place of a square that is in the grid.
func (s Square) index() int { return (s.Row*stride + s.Col) & gridMask }

func squareAt(index uint16) Square { return Square{int(index / stride), int(index % stride)} }

// blanks has the marks of an empty board of each size.
var blanks = func() (blanks [MaxSize + 1]grid[Mark]) {
	for size := range blanks {
		for i := range blanks[size] {
			if !squareAt(uint16(i)).within(size) {
				blanks[size][i] = OffBoard
			}
		}
	}
	return blanks
}()

// step returns the distance in a grid from one of a ship's squares to the next.
func (h Heading) step() int { return 1 + int(h/Down)*(stride-1) }
