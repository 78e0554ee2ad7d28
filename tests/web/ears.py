"""What reaches Web Audio in a tab: each source that is started, and the samples that go out."""

from tabs import PATIENCE

_SPY = """
window.sources = [];
const { start, stop } = AudioBufferSourceNode.prototype;
AudioBufferSourceNode.prototype.start = function (when, offset) {
  const isMusic = new Error().stack.includes("startMusic"); // It does not loop until all of it has come.
  sources.push((this.note = { seconds: this.buffer.duration, isMusic, offset, isStopped: false }));
  return start.call(this, when, offset);
};
AudioBufferSourceNode.prototype.stop = function (when) {
  this.note.isStopped = true;
  return stop.call(this, when);
};
// The speaker gives up a late sound. Its clock moves only when a test says so, or a busy machine would lose some.
window.speakersTime = 0;
const now = performance.now.bind(performance);
performance.now = () => (new Error().stack.split("\\n")[2].includes("/speaker.js") ? speakersTime : now());
window.files = 0;
const { decodeAudioData } = BaseAudioContext.prototype;
BaseAudioContext.prototype.decodeAudioData = function (wav) {
  files += 1;
  return decodeAudioData.call(this, wav);
};
const { connect } = AudioNode.prototype;
AudioNode.prototype.connect = function (to) {
  if (to instanceof AudioDestinationNode) {
    window.output ??= this;
    window.wasMadeInAPress ??= window.event?.isTrusted;
  }
  return connect.call(this, to);
};
"""
_RECORD = """async () => {
  const code = `registerProcessor("tap", class extends AudioWorkletProcessor {
    process([[samples]]) { this.port.postMessage(samples ?? new Float32Array(128)); return true; } })`;
  await output.context.audioWorklet.addModule(URL.createObjectURL(new Blob([code], { type: "text/javascript" })));
  const tap = new AudioWorkletNode(output.context, "tap", { numberOfOutputs: 0 });
  window.blocks = [];
  tap.port.onmessage = ({ data }) => blocks.push(data);
  output.connect(tap);
  return output.context.sampleRate;
}"""


def spy(page):
    """Give it to `visit`, as `prepare`."""
    page.add_init_script(_SPY)


class Ear:
    def __init__(self, tab):
        self._page = tab.page

    @property
    def sources(self):
        return self._page.evaluate("sources")

    @property
    def sounds(self):
        """The length of each sound that has been played."""
        return [round(source["seconds"], 2) for source in self.sources if not source["isMusic"]]

    @property
    def music(self):
        """The length of the music that is playing, if any is."""
        playing = [
            round(source["seconds"], 2) for source in self.sources if source["isMusic"] and not source["isStopped"]
        ]
        assert len(playing) <= 1
        return playing[0] if playing else None

    @property
    def state(self):
        return self._page.evaluate("window.output?.context.state")

    def until(self, **wanted):
        for _ in range(PATIENCE // 300):
            if (heard := {name: getattr(self, name) for name in wanted}) == wanted:
                return
            self._page.wait_for_timeout(50)
        raise AssertionError(f"{heard} never became {wanted}, with:\n{self._page.text_content('#screen')}")

    def let_time_pass(self, milliseconds):
        self._page.evaluate(f"speakersTime += {milliseconds}")

    def record(self):
        self.rate = self._page.evaluate(_RECORD)

    def listen(self, seconds):
        """Wait until so much more has gone out."""
        blocks = self._page.evaluate("blocks.length") + seconds * self.rate / 128
        self._page.wait_for_function(f"() => blocks.length >= {blocks}", polling=20)

    def samples(self):
        return self._page.evaluate("blocks.splice(0).flatMap((block) => [...block])")


def hide(tab, *, hidden=True):
    """A browser with no window never hides a tab, so this is only what a page would be told."""
    tab.page.evaluate(
        """(value) => {
            Object.defineProperty(document, "hidden", { value, configurable: true });
            document.dispatchEvent(new Event("visibilitychange"));
        }""",
        hidden,
    )
