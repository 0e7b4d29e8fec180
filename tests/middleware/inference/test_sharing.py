from concurrent.futures import ThreadPoolExecutor

from intone.middleware.bootstrap import Model
from intone.middleware.inference.devices import Device
from intone.middleware.inference.sessions import GraphName
from intone.middleware.inference.sharing import Cores
from intone.middleware.types import Situation


def beside_a_writer(cores, work):
    with cores.writing(), ThreadPoolExecutor(1) as other:
        return other.submit(work).result()


def test_a_twin_runs_only_while_another_thread_writes():
    wide = {GraphName.READER: lambda: "wide", GraphName.PERSONA_ENCODER: lambda: "has no twin"}
    cores = Cores(wide, {GraphName.READER: lambda: "narrow"})
    read = cores.graphs[GraphName.READER]
    assert beside_a_writer(cores, read) == "narrow"
    assert beside_a_writer(cores, cores.graphs[GraphName.PERSONA_ENCODER]) == "has no twin"
    with cores.writing():
        assert read() == "wide"


def test_another_caller_changes_no_number_of_a_reply(model_folder):
    model = Model.load(model_folder, Device.CPU, threads=2, shared=True)
    styler, reply = model.styler, "We could not find your booking. Please check the number."
    style = styler.style_of(["Ahoy there, matey!", "Arr, that be a fine question."])

    def written():
        model.reader.forget()
        samples = styler.sample(styler.encode(reply, style, Situation(), 1), [1, 2, 3], seed=0)
        return samples, model.reader.compare(reply, styler.vocabulary.decode(samples[0].tokens))

    assert model.cores.replies_at_once == 2
    assert beside_a_writer(model.cores, written) == written()


def test_one_thread_writes_one_reply_at_a_time(model_folder):
    assert Model.load(model_folder, Device.CPU, threads=1, shared=True).cores.replies_at_once == 1
