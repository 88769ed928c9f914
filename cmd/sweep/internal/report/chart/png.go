package chart

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/png"
	"math"
	"slices"

	"git.sr.ht/~sbinet/gg"
	xfont "golang.org/x/image/font"
	"golang.org/x/image/math/fixed"

	"sweep/cmd/sweep/internal/model/answer"
)

func (s *canvas) png() ([]byte, error) {
	pixels := image.NewRGBA(image.Rect(0, 0, s.width, s.height))
	raster := gg.NewContextForRGBA(pixels)
	raster.SetColor(white)
	raster.Clear()
	raster.SetLineCapButt()
	for _, sh := range s.shapes {
		sh.rasterise(raster)
	}
	faces := map[style]xfont.Face{}
	for _, l := range s.labels {
		if faces[l.style] == nil {
			faces[l.style] = l.style.face()
		}
		text := boxed(l.text)
		if l.angle == 0 { // gg resamples each glyph, which is slow and blurs it
			dot := fixed.Point26_6{X: fixed.Int26_6(l.start.x * 64), Y: fixed.Int26_6(l.start.y * 64)}
			(&xfont.Drawer{Dst: pixels, Src: image.NewUniform(l.style.ink), Face: faces[l.style], Dot: dot}).DrawString(text)
			continue
		}
		raster.SetColor(l.style.ink)
		raster.SetFontFace(faces[l.style])
		raster.RotateAbout(-l.angle, l.start.x, l.start.y)
		raster.DrawString(text, l.start.x, l.start.y)
		raster.Identity()
	}
	var out bytes.Buffer
	if err := png.Encode(&out, pixels); err != nil {
		return nil, err
	}
	return withResolution(out.Bytes()), nil
}

func (sh shape) rasterise(raster *gg.Context) {
	for _, part := range sh.paths {
		if part.radius > 0 {
			raster.DrawCircle(part.points[0].x, part.points[0].y, part.radius)
			continue
		}
		raster.MoveTo(part.points[0].x, part.points[0].y)
		for _, next := range part.points[1:] {
			raster.LineTo(next.x, next.y)
		}
		if part.closed {
			raster.ClosePath()
		}
	}
	raster.SetColor(sh.pen.colour)
	if sh.pen.width == 0 {
		raster.Fill()
		return
	}
	raster.SetLineWidth(sh.pen.width)
	raster.SetDash()
	if sh.pen.dash > 0 {
		raster.SetDash(sh.pen.dash, sh.pen.dash*dashGap)
	}
	raster.Stroke()
}

// withResolution adds the pHYs chunk, by which documents size a picture, and which image/png
// cannot write. The format fixes the length of what must come before it.
func withResolution(file []byte) []byte {
	const header = 8 + 25 // the signature and IHDR
	be, perMetre := binary.BigEndian, uint32(math.Round(answer.DPI/0.0254))
	chunk := append(be.AppendUint32(be.AppendUint32([]byte("pHYs"), perMetre), perMetre), 1)
	length := be.AppendUint32(nil, uint32(len(chunk)-len("pHYs")))
	return slices.Concat(file[:header], length, be.AppendUint32(chunk, crc32.ChecksumIEEE(chunk)), file[header:])
}
