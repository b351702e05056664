// The projector's sounds, made from sine waves so that there is no file to ship.

// Each strike is [seconds from now, pitch in Hz, seconds that it rings].
const TUNES = {
  hello: [[0, 784, 0.6]],
  chime: [[0, 523, 1.2], [0.18, 659, 1.2], [0.36, 784, 1.2], [0.54, 1047, 2.2]],
  pause: [[0, 784, 1.2], [0.3, 523, 2]],
  bell: [[0, 330, 3], [1.2, 330, 3], [2.4, 330, 5]],
};
// [multiple of the pitch, loudness]. Overtones that are out of tune are what sounds like metal.
const PARTIALS = [[1, 0.25], [2, 0.1], [2.76, 0.06], [5.4, 0.02]];

let audio;

export function soundIsOn() {
  return audio?.state === "running";
}

// Browsers allow this only after a click, and may take the sound away again, as in a sleep.
export async function turnSoundOn(onChange) {
  audio ??= new AudioContext();
  audio.onstatechange = onChange;
  await audio.resume();
}

// Closing it also cuts short a bell that is ringing.
export function turnSoundOff() {
  audio?.close();
  audio = undefined;
}

// With the sound off a tune is dropped: queued, it would ring at some later click.
export function play(tune) {
  if (!soundIsOn()) return;
  for (const [delay, pitch, seconds] of TUNES[tune]) {
    for (const [multiple, loudness] of PARTIALS) {
      ring(audio.currentTime + delay, pitch * multiple, loudness, seconds);
    }
  }
}

function ring(at, frequency, loudness, seconds) {
  const wave = new OscillatorNode(audio, { frequency });
  const volume = new GainNode(audio, { gain: 0 });
  volume.gain.setValueAtTime(0, at);
  volume.gain.linearRampToValueAtTime(loudness, at + 0.01);
  volume.gain.exponentialRampToValueAtTime(0.001, at + seconds);
  wave.connect(volume).connect(audio.destination);
  wave.start(at);
  wave.stop(at + seconds);
}
