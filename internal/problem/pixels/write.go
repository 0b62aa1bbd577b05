package pixels

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/png"
	"slices"

	"anneal/internal/io/answer"
)

// The layout of a PNG file.
const (
	signature = "\x89PNG\r\n\x1a\n"
	// chunkFrame is the bytes of a chunk's length, kind and checksum.
	chunkFrame = 12
	// colourTypeAt is the place of the colour type, within the first chunk.
	colourTypeAt = 25
	// headerEnd is where that chunk ends.
	headerEnd = 33
	greyType  = 0
	// alphaType is added to a colour type that has an alpha channel.
	alphaType = 4
)

// PNG returns the file of the pixels as an answer arranges them, in the input's colour space.
func (in *Instance) PNG(a answer.Answer) (file []byte, err error) {
	if in.space.grey {
		file = in.encodeGrey(a)
	} else if file, err = Encode(in.Image(a)); err != nil {
		return nil, err
	}
	return slices.Insert(file, headerEnd, in.space.chunks...), nil
}

// Image returns the pixels as an answer arranges them, at the input's depth.
func (in *Instance) Image(a answer.Answer) image.Image {
	order, _ := a.Field(OrderField)
	bounds := image.Rect(0, 0, in.Width, in.Height)
	if in.deep {
		picture := image.NewNRGBA64(bounds)
		for i, from := range order.Ints {
			picture.SetNRGBA64(i%in.Width, i/in.Width, in.colours[from])
		}
		return picture
	}
	picture := image.NewNRGBA(bounds)
	for i, from := range order.Ints {
		picture.SetNRGBA(i%in.Width, i/in.Width, narrow(in.colours[from]))
	}
	return picture
}

// Encode returns a picture as a PNG file.
func Encode(picture image.Image) ([]byte, error) {
	var file bytes.Buffer
	// The time to write counts toward a deadline.
	err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, picture)
	return file.Bytes(), err
}

// encodeGrey returns a greyscale PNG, which image/png cannot write with transparency.
func (in *Instance) encodeGrey(a answer.Answer) []byte {
	depth, colourType := byte(8), byte(greyType)
	if in.deep {
		depth = 16
	}
	if slices.ContainsFunc(in.colours, func(c color.NRGBA64) bool { return c.A != 0xffff }) {
		colourType += alphaType
	}
	var rows []byte
	appendSample := func(v uint16) {
		if rows = append(rows, byte(v>>8)); in.deep {
			rows = append(rows, byte(v))
		}
	}
	order, _ := a.Field(OrderField)
	for row := range slices.Chunk(order.Ints, in.Width) {
		rows = append(rows, 0) // no filter
		for _, from := range row {
			if appendSample(in.colours[from].R); colourType != greyType {
				appendSample(in.colours[from].A)
			}
		}
	}
	size := binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, uint32(in.Width)), uint32(in.Height))
	file := appendChunk([]byte(signature), "IHDR", append(size, depth, colourType, 0, 0, 0))
	file = appendChunk(file, "IDAT", appendCompressed(nil, rows))
	return appendChunk(file, "IEND", nil)
}

func appendChunk(file []byte, kind string, data []byte) []byte {
	file = binary.BigEndian.AppendUint32(file, uint32(len(data)))
	checked := len(file)
	file = append(append(file, kind...), data...)
	return binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(file[checked:]))
}

// appendCompressed cannot fail: the level is valid, and a buffer takes all.
func appendCompressed(dst, data []byte) []byte {
	buffer := bytes.NewBuffer(dst)
	w, _ := zlib.NewWriterLevel(buffer, zlib.BestSpeed)
	_, _ = w.Write(data)
	_ = w.Close()
	return buffer.Bytes()
}
