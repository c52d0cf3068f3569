"""An executor that does nothing until a test tells it to."""


class ByHand:
    def __init__(self):
        self.job, self.submitted, self.errors = None, 0, []

    @property
    def busy(self):
        return self.job is not None

    def submit(self, work, done, *, progress=None, failed=None, at_once=0.0):
        self.job = work, done, failed
        self.submitted += 1

    def cancel(self):
        self.job = None

    def step(self):
        """Work up to the job's next pause, or to its end."""
        work, done, failed = self.job
        try:
            next(work)
        except StopIteration as end:
            self.job = None
            done(end.value)
        except RuntimeError as error:
            self.job = None
            self.errors.append(error)
            failed()

    def finish_one(self):
        job = self.job
        while self.job is job:
            self.step()

    def finish_all(self):
        while self.busy:
            self.step()


def returning(value):
    yield None
    return value


def broken():
    yield None
    raise RuntimeError("broken")
