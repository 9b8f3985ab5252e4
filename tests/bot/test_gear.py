async def test_prices(play):
    assert "costs 137.50 (half of 275)" in await play(
        "/gear add name:a kind:tech price:275 worn:true"
    )
    assert "costs 0.125" in await play("/gear add name:b kind:other price:0.25 worn:true")
    assert "costs 9000" in await play("/gear add name:truck kind:vehicle price:9000")
    assert "personal" in await play.refused("/gear edit name:truck worn:true")
    assert "truck" not in await play("/gear remove name:truck", "/gear list")


async def test_a_mark_is_kept_shown_on_use_and_cleared(play):
    await play("/weapon add name:pistol damage:2d6 worn:true")
    assert (await play("/malfunction pistol", dice="4")).title == "Total 3: jam"
    assert (await play("/malfunction pistol d8", dice="7")).title == "Total 6: holds"
    assert "marked jam" in await play("/damage pistol", dice="1 2")
    assert (await play("/malfunction pistol severity:jam")).title == "Breakdown"
    assert (await play("/malfunction pistol breakage", dice="4")).title == "Total 3: broken"
    assert "marked" not in await play("/weapon edit name:pistol fixed:true", "/weapon list")


async def test_a_malfunction_needs_no_saved_item_if_it_is_worn(play):
    assert (await play("/malfunction old lamp worn", dice="2")).title == "Total 1: breakdown"
    assert not play.state()["items"]
    assert "worn" in await play.refused("/malfunction old lamp")
    await play("/armor add name:vest value:2")
    assert "/ablate" in await play.refused("/malfunction vest")


async def test_a_gm_has_a_table_of_their_own(play):
    await play("as gm", "/settings set malfunction_steps:sparks, on fire")
    assert (await play("/malfunction worn severity:sparks")).title == "On fire"
    assert "sparks or on fire" in await play.refused("/malfunction worn severity:jam")


async def test_persuasion_names_worn_gear_that_is_equipped(play):
    await play(
        "/gear add name:cloak kind:clothing worn:true", "/gear add name:hat kind:clothing worn:true"
    )
    reply = await play("/gear edit name:hat equipped:false", "/trait persuasion d6", dice="4 1")
    assert (reply.title, "Visibly worn: cloak." in reply) == ("Total 4: success", True)


async def test_one_weapon_is_equipped_at_a_time(play):
    await play(
        "/weapon add name:rapier damage:Str+1 parry:1", "/weapon add name:maul damage:d8 parry:-1"
    )
    assert "Parry 3" in await play("/character show")
    assert "Parry 1" in await play("/weapon edit name:maul equipped:true", "/character show")


async def test_shared_weapons_are_the_gms_to_change_and_everyones_to_use(play):
    assert "GM" in await play.refused("/weapon add name:pike damage:Str+d8 shared:true")
    await play("as gm", "/weapon add name:pike damage:Str+d8 shared:true", "as bob")
    assert (await play("/melee d8 pike", dice="7 7")).title == "14 damage"
    assert "GM" in await play.refused("/weapon remove name:pike")
    await play("/weapon add name:pike damage:Str+d4")
    assert "Pike d4" in await play("/melee d8 pike", dice="1 1")
    assert "Shared" not in await play("as gm", "/weapon remove name:pike", "/weapon list")


async def test_a_gift_keeps_its_damage_and_arrives_unequipped(play):
    await play("as bob", "/armor add name:vest value:5", "as alice")
    await play("/ablate vest wounded:1", dice="1")
    assert "vest 2 ▰▱ 1/2" in await play("/gear give name:vest to:bob")
    assert "None yet" in await play("/armor list")
    assert "not equipped" in await play("/armor list character:bob")


async def test_loot_from_an_extra_is_a_copy(play):
    await play(
        "/character create name:Orla", "as gm", "/character create name:Thug kind:extra npc:true"
    )
    await play("/weapon add name:cosh damage:d4 character:Thug")
    assert not (await play("/gear give name:cosh to:Orla character:Thug")).private
    for name in ("Thug", "Orla"):
        assert "cosh" in await play(f"/weapon list character:{name}")


async def test_a_character_has_at_most_100_items(play):
    await play(
        *(
            f"/gear add name:a rather long name for thing number {number} kind:other"
            for number in range(100)
        )
    )
    assert "100" in await play.refused("/ablate vest")
    assert (
        b"a rather long name for thing number 99" in (await play("/gear list")).files["details.txt"]
    )
