package backendtest

import (
	"bytes"
	"errors"
	"fmt"
	"sync"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/storage"
)

// contract checks what the comments of the backend interfaces ask for.
func (k *kit) contract() []check {
	return []check{
		k.on("input is neither changed nor kept", sampleTeam(), k.leavesInput),
		{"Encode appends", k.appends},
		{"Encode returns emit's error", k.passesError},
		{"concurrent use", k.concurrent},
	}
}

func (k *kit) leavesInput(original []byte) error {
	// The spare capacity is the caller's too.
	const spare = "spare"
	buffer := append(bytes.Clone(original), spare...)
	v, err := codable.Decode[codable.Value](k.codec, buffer[:len(original)])
	if err != nil {
		return err
	}
	if string(buffer) != string(original)+spare {
		return errors.New("parsing changed the input")
	}
	clear(buffer)
	if k.Flat { // the Value does not know how the names nest
		got, err := codable.As[any](v)
		return errors.Join(err, expect(k, original, got))
	}
	if got, err := codable.As[team](v); err != nil || !same(got, sampleTeam()) {
		return errors.Join(errors.New("a Value changed when its input was overwritten"), err)
	}
	return nil
}

func (k *kit) appends() error {
	out, err := k.codec.Append([]byte(marker), sampleTeam())
	if err != nil {
		return err
	}
	data, kept := bytes.CutPrefix(out, []byte(marker))
	if !kept {
		return errors.New("what dst held is lost")
	}
	return about(data, expect(k, data, sampleTeam()))
}

func (k *kit) passesError() error {
	settings, failure := storage.DefaultSettings(), errors.New("failure of emit")
	_, err := k.backend.Encode(nil, &settings, func(w storage.Writer) error {
		return errors.Join(w.BeginObject(), w.Key("v"), failure)
	})
	if !errors.Is(err, failure) {
		return unexpected(err, "that of emit")
	}
	// A pooled Writer must not remember the unfinished object.
	return roundTrip(k, "", never, sampleTeam()).run()
}

func (k *kit) concurrent() error {
	var wg sync.WaitGroup
	errs := make([]error, 8)
	for i := range errs {
		wg.Go(func() {
			v := sampleTeam()
			for round := 0; round < 10 && errs[i] == nil; round++ {
				v.Title = fmt.Sprint("goroutine ", i, ", round ", round)
				errs[i] = roundTrip(k, "", never, v).outcome()
			}
		})
	}
	wg.Wait()
	return errors.Join(errs...)
}
