import pytest

from tests.ui.random_user import RandomUser


@pytest.mark.parametrize("seed", [1, 2])
def test_a_random_user_meets_no_error_and_no_stale_answer(user, seed, tmp_path):
    user = RandomUser(user.window, seed, tmp_path)
    for _ in range(5):
        for _ in range(25):
            user.act()
        user.check_the_answer()
    user.check_undo()
