package pixels

import (
	"bytes"
	"encoding/binary"
	"image/color"
	"slices"
)

// colourSpace says which colours the numbers of a picture stand for. It is passed on, and never applied.
type colourSpace struct {
	chunks []byte // of a PNG
	grey   bool   // they hold a profile that only a greyscale PNG may have
}

// colourChunks are the kinds of chunk that make up a colourSpace. None depends on where a pixel lies.
var colourChunks = []string{"cICP", "iCCP", "sRGB", "cHRM", "gAMA", "mDCV", "cLLI"}

// pngColourSpace returns that of a PNG that has been decoded.
func pngColourSpace(file []byte) (space colourSpace) {
	for rest := file[headerEnd:]; len(rest) >= chunkFrame; {
		size, kind := chunkFrame+int64(binary.BigEndian.Uint32(rest)), string(rest[4:8])
		if kind == "PLTE" || kind == "IDAT" || size > int64(len(rest)) {
			break
		}
		if slices.Contains(colourChunks, kind) {
			space.chunks = append(space.chunks, rest[:size]...)
			space.grey = space.grey || (kind == "iCCP" && file[colourTypeAt]&^alphaType == greyType)
		}
		rest = rest[size:]
	}
	return space
}

// jpegColourSpace returns that of a JPEG's ICC profile, if the profile is complete and a PNG can hold it. None holds one for CMYK.
func jpegColourSpace(file []byte, model color.Model) colourSpace {
	const headerSize = 128
	profile := jpegProfile(file)
	if len(profile) < headerSize || int64(len(profile)) < int64(binary.BigEndian.Uint32(profile)) {
		return colourSpace{}
	}
	channels := string(profile[16:20])
	grey := channels == "GRAY" && model == color.GrayModel
	if !grey && channels != "RGB " {
		return colourSpace{}
	}
	// The name is followed by its end, and by the method of compression.
	return colourSpace{appendChunk(nil, "iCCP", appendCompressed([]byte("ICC profile\x00\x00"), profile)), grey}
}

// jpegProfile joins the numbered pieces of a profile, which lie in APP2 segments before the first scan.
func jpegProfile(file []byte) []byte {
	const (
		app2        = 0xe2
		startOfScan = 0xda
	)
	var pieces [256][]byte
	for rest := file[2:]; len(rest) >= 4; {
		if rest[0] != 0xff || rest[1] == 0xff || rest[1] == 0 {
			rest = rest[1:] // padding
			continue
		}
		size := 2 + int(binary.BigEndian.Uint16(rest[2:]))
		if rest[1] == startOfScan || size < 4 || size > len(rest) {
			break
		}
		// A piece begins with its number, and that of all pieces.
		if piece, ok := bytes.CutPrefix(rest[4:size], []byte("ICC_PROFILE\x00")); ok && rest[1] == app2 && len(piece) >= 2 {
			pieces[piece[0]] = piece[2:]
		}
		rest = rest[size:]
	}
	return slices.Concat(pieces[:]...)
}
