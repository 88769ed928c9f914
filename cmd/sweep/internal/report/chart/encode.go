package chart

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"html"
	"image"
	"image/png"
	"math"
	"slices"
	"strings"

	"git.sr.ht/~sbinet/gg"
	xfont "golang.org/x/image/font"
	"golang.org/x/image/math/fixed"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"

	"sweep/cmd/sweep/internal/model/experiment"
)

// pixelDPI makes vg's unit, the point, one pixel.
const pixelDPI = 72

func (s *sheet) drawShapes(c vg.Canvas) {
	for _, sh := range s.shapes {
		c.SetColor(sh.colour)
		if sh.width == 0 {
			c.Fill(sh.path)
			continue
		}
		var dashes []vg.Length
		if sh.dash > 0 {
			dashes = []vg.Length{vg.Length(sh.dash), vg.Length(sh.dash * 0.7)}
		}
		c.SetLineWidth(vg.Length(sh.width))
		c.SetLineDash(dashes, 0)
		c.Stroke(sh.path)
	}
}

func (s style) face() *font.Face {
	face := s.typeface().Face
	face.Font.Size = vg.Length(s.size)
	return &face
}

func (l label) draw(c vg.Canvas) {
	c.SetColor(l.ink)
	if l.angle == 0 {
		c.FillString(*l.face(), l.start, l.words)
		return
	}
	c.Push()
	c.Translate(l.start)
	c.Rotate(l.angle)
	c.FillString(*l.face(), vg.Point{}, l.words)
	c.Pop()
}

func (s *sheet) png() ([]byte, error) {
	// Left to make its own context, vgimg allocates the image twice.
	picture := image.NewRGBA(image.Rect(0, 0, s.width, s.height))
	raster := gg.NewContextForRGBA(picture)
	raster.SetLineCapButt()
	raster.InvertY()
	c := vgimg.NewWith(vgimg.UseImageWithContext(picture, raster), vgimg.UseDPI(pixelDPI))
	s.drawShapes(c)
	drawers := map[style]*xfont.Drawer{}
	for _, l := range s.labels {
		l.words = strings.Map(func(r rune) rune {
			if lacks(r) {
				return '□'
			}
			return r
		}, l.words)
		if l.angle != 0 {
			l.draw(c)
			continue
		}
		// vgimg resamples each glyph, which is slow and blurs it.
		d := drawers[l.style]
		if d == nil {
			d = &xfont.Drawer{Dst: picture, Src: image.NewUniform(l.ink), Face: l.face().FontFace(pixelDPI)}
			drawers[l.style] = d
		}
		d.Dot = fixed.Point26_6{X: fixed.Int26_6(l.start.X * 64), Y: fixed.Int26_6((vg.Length(s.height) - l.start.Y) * 64)}
		d.DrawString(l.words)
	}
	var out bytes.Buffer
	if err := png.Encode(&out, picture); err != nil {
		return nil, err
	}
	return withResolution(out.Bytes()), nil
}

// withResolution adds the pHYs chunk, by which documents size a picture.
func withResolution(file []byte) []byte {
	const header = 8 + 25 // the signature and IHDR
	be, perMetre := binary.BigEndian, uint32(math.Round(experiment.DPI/0.0254))
	chunk := append(be.AppendUint32(be.AppendUint32([]byte("pHYs"), perMetre), perMetre), 1)
	return slices.Concat(file[:header], be.AppendUint32(nil, uint32(len(chunk)-4)), be.AppendUint32(chunk, crc32.ChecksumIEEE(chunk)), file[header:])
}

// inheritFont drops the font that vgsvg names in every text with no fallback.
// Users' text cannot match, since its quotes are escaped.
var inheritFont = strings.NewReplacer(
	"\n\t"+`style="font-family:Liberation Sans;font-variant:normal;font-weight:normal;font-style:normal;`, ` style="`,
	"\n\t"+`style="font-family:Liberation Sans;font-variant:normal;font-weight:bold;font-style:normal;`, ` style="font-weight:bold;`,
)

func (s *sheet) svg(title, alt string) ([]byte, error) {
	c := vgsvg.New(vg.Length(s.width), vg.Length(s.height))
	s.drawShapes(c)
	for _, l := range s.labels {
		l.draw(c)
	}
	var plain strings.Builder
	if _, err := c.WriteTo(&plain); err != nil {
		return nil, err
	}
	_, body, _ := strings.Cut(plain.String(), "<g ")
	return fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" width="%.5gpt" height="%.5gpt" viewBox="0 0 %d %d" role="img" font-family="'Liberation Sans',Arial,Helvetica,sans-serif" stroke-linejoin="round">
<title>%s</title>
<desc>%s</desc>
<rect width="%[3]d" height="%[4]d" fill="#fff"/>
<g %[7]s`, float64(s.width)*pixelDPI/experiment.DPI, float64(s.height)*pixelDPI/experiment.DPI, s.width, s.height,
		html.EscapeString(title), html.EscapeString(alt), s.holdLengths(inheritFont.Replace(body))), nil
}

// holdLengths gives each long label its width, so that a viewer with only wider
// fonts does not push it off the sheet. The body has the labels in order.
func (s *sheet) holdLengths(body string) string {
	const long = 24
	parts := strings.Split(body, "<text ")
	for i, l := range s.labels {
		if len(l.words) >= long && !strings.ContainsFunc(l.words, lacks) {
			parts[i+1] = fmt.Sprintf(`textLength="%.1f" lengthAdjust="spacingAndGlyphs" %s`, l.width(l.words), parts[i+1])
		}
	}
	return strings.Join(parts, "<text ")
}
