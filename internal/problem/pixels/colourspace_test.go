package pixels

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"image"
	"image/color"
	"image/jpeg"
	"io"
	"maps"
	"slices"
	"testing"

	"anneal/internal/sa"
)

// rearranged returns the file that a short run writes, once it has been found to hold the input's pixels.
func rearranged(t *testing.T, file []byte) []byte {
	t.Helper()
	in := must(Read(file))
	out := must(in.PNG(solve(t, in, sa.Settings{Steps: 100})))
	if !maps.Equal(census(t, file), census(t, out)) {
		t.Error("the pixels have changed")
	}
	return out
}

// chunkOf returns the data of a PNG's first chunk of a kind, or nil.
func chunkOf(file []byte, kind string) []byte {
	at := bytes.Index(file, []byte(kind))
	if at < 0 {
		return nil
	}
	return file[at+4:][:binary.BigEndian.Uint32(file[at-4:])]
}

func TestColourChunksAreCopied(t *testing.T) {
	plain := must(Generate(nil, 5, sa.NewRand(1)))
	for kind, copied := range map[string]bool{
		"iCCP": true, "sRGB": true, "gAMA": true, "cHRM": true, "cICP": true, "mDCV": true, "cLLI": true, "tEXt": false,
	} {
		out := rearranged(t, slices.Concat(plain[:headerEnd], appendChunk(nil, kind, []byte("data")), plain[headerEnd:]))
		if before, _, _ := bytes.Cut(out, []byte("IDAT")); (string(chunkOf(before, kind)) == "data") != copied {
			t.Errorf("%s: got %q", kind, out)
		}
	}
}

func TestAGreyProfileKeepsThePictureGrey(t *testing.T) {
	for _, c := range []struct{ depth, colourType, pixelBytes byte }{{8, 0, 1}, {16, 0, 2}, {8, 4, 2}, {16, 4, 4}} {
		const width, height = 3, 2
		rows := make([]byte, height*(1+width*int(c.pixelBytes)))
		fill(rows, sa.NewRand(2))
		rows[0], rows[len(rows)/2] = 0, 0
		file := appendChunk([]byte(signature), "IHDR", []byte{0, 0, 0, width, 0, 0, 0, height, c.depth, c.colourType, 0, 0, 0})
		file = appendChunk(file, "iCCP", []byte("data"))
		start := len(file)
		file = appendChunk(appendChunk(file, "IDAT", appendCompressed(nil, rows)), "IEND", nil)
		if out := rearranged(t, file); !bytes.HasPrefix(out, file[:start]) {
			t.Errorf("%+v: got %q", c, out)
		}
	}
}

// photoWith returns a JPEG with an APP2 segment for each piece of a profile.
func photoWith(picture image.Image, pieces ...string) []byte {
	var photo bytes.Buffer
	if err := jpeg.Encode(&photo, picture, nil); err != nil {
		panic(err)
	}
	var segments []byte
	for _, piece := range pieces {
		piece = "ICC_PROFILE\x00" + piece
		segments = append(binary.BigEndian.AppendUint16(append(segments, 0xff, 0xff, 0xe2), uint16(2+len(piece))), piece...)
	}
	return slices.Insert(photo.Bytes(), 2, segments...)
}

// profileOf returns the header of one for some channels, and so many bytes in all.
func profileOf(channels string, size int) string {
	profile := make([]byte, size)
	fill(profile, sa.NewRand(3))
	binary.BigEndian.PutUint32(profile, uint32(size))
	copy(profile[16:], channels)
	return string(profile)
}

func TestTheProfileOfAJPEGIsCopied(t *testing.T) {
	coloured, grey := image.NewRGBA(image.Rect(0, 0, 4, 3)), image.NewGray(image.Rect(0, 0, 4, 3))
	coloured.Set(1, 1, color.RGBA{R: 200, A: 0xff})
	fill(grey.Pix, sa.NewRand(4))
	long, forGrey := profileOf("RGB ", 70_000), profileOf("GRAY", 400)
	first, second := "\x01\x02"+long[:60_000], "\x02\x02"+long[60_000:]
	for name, c := range map[string]struct {
		photo      []byte
		want       string
		colourType byte
	}{
		"two pieces":         {photoWith(coloured, first, second), long, 2},
		"in the wrong order": {photoWith(coloured, second, first), long, 2},
		"grey":               {photoWith(grey, "\x01\x01"+forGrey), forGrey, 0},
		"grey for colours":   {photoWith(coloured, "\x01\x01"+forGrey), "", 2},
		"CMYK":               {photoWith(coloured, "\x01\x01"+profileOf("CMYK", 400)), "", 2},
		"a piece is missing": {photoWith(coloured, first), "", 2},
		"cut short":          {photoWith(coloured, "", "\x01", "\x01\x01abc"), "", 2},
	} {
		out, got := rearranged(t, c.photo), ""
		if _, packed, ok := bytes.Cut(chunkOf(out, "iCCP"), []byte{0, 0}); ok {
			got = string(must(io.ReadAll(must(zlib.NewReader(bytes.NewReader(packed))))))
		}
		if got != c.want || out[colourTypeAt] != c.colourType {
			t.Errorf("%s: a profile of %d bytes, and colour type %d", name, len(got), out[colourTypeAt])
		}
	}
}
