package chart

import (
	"bytes"
	"fmt"
	"html"
	"math"
	"strings"

	"sweep/cmd/sweep/internal/model/answer"
)

// svgHead takes the size in points and in pixels, a title and a description.
const svgHead = `<svg xmlns="http://www.w3.org/2000/svg" width="%.5gpt" height="%.5gpt" viewBox="0 0 %d %d" role="img" ` +
	`font-family="'Liberation Sans',Arial,Helvetica,sans-serif" stroke-linejoin="round">
<title>%s</title>
<desc>%s</desc>
<rect width="%[3]d" height="%[4]d" fill="#fff"/>
`

// svg takes text that is printable. It is all escaped, and none is put in an attribute.
func (s *canvas) svg(title, alt string) []byte {
	const scale = float64(pointsPerInch) / answer.DPI
	var out bytes.Buffer
	fmt.Fprintf(&out, svgHead, float64(s.width)*scale, float64(s.height)*scale, s.width, s.height,
		html.EscapeString(title), html.EscapeString(alt))
	for _, sh := range s.shapes {
		sh.writeSVG(&out)
	}
	for _, l := range s.labels {
		l.writeSVG(&out)
	}
	out.WriteString("</svg>\n")
	return out.Bytes()
}

func (sh shape) writeSVG(out *bytes.Buffer) {
	out.WriteString(`<path d="`)
	for _, part := range sh.paths {
		first := part.points[0]
		if r := part.radius; r > 0 { // a circle is two half turns
			fmt.Fprintf(out, "M%.1f %.1fa%.1f %.1[3]f 0 1 0 %.1f 0a%.1[3]f %.1[3]f 0 1 0-%.1f 0Z", first.x-r, first.y, r, 2*r)
			continue
		}
		fmt.Fprintf(out, "M%g %g", first.x, first.y)
		for _, next := range part.points[1:] {
			fmt.Fprintf(out, "L%g %g", next.x, next.y)
		}
		if part.closed {
			out.WriteString("Z")
		}
	}
	if sh.pen.width == 0 {
		fmt.Fprintf(out, `" fill="%s"`, hex(sh.pen.colour))
	} else {
		fmt.Fprintf(out, `" fill="none" stroke="%s" stroke-width="%.3g"`, hex(sh.pen.colour), sh.pen.width)
	}
	if sh.pen.dash > 0 {
		fmt.Fprintf(out, ` stroke-dasharray="%.3g %.3g"`, sh.pen.dash, sh.pen.dash*dashGap)
	}
	if sh.pen.colour.A < 255 {
		fmt.Fprintf(out, ` opacity="%.2f"`, float64(sh.pen.colour.A)/255)
	}
	out.WriteString("/>\n")
}

func (l label) writeSVG(out *bytes.Buffer) {
	fmt.Fprintf(out, `<text x="%g" y="%g" font-size="%g" fill="%s"`, l.start.x, l.start.y, l.style.size, hex(l.style.ink))
	if l.style.bold {
		out.WriteString(` font-weight="bold"`)
	}
	if l.angle != 0 {
		fmt.Fprintf(out, ` transform="rotate(%.4g %g %g)"`, -l.angle*180/math.Pi, l.start.x, l.start.y)
	}
	// A long label states its width, so that a viewer with only wider fonts keeps it in the picture.
	if len(l.text) >= 24 && !strings.ContainsFunc(l.text, lacks) {
		fmt.Fprintf(out, ` textLength="%.1f" lengthAdjust="spacingAndGlyphs"`, l.style.width(l.text))
	}
	fmt.Fprintf(out, ">%s</text>\n", html.EscapeString(l.text))
}
