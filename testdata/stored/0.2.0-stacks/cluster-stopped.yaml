---
apiVersion: v1
data:
  release: SDRzSUFBQUFBQUFDLyt4N2EzT2pTTEwyWCtGbE4ySSt2Sklia0NWYjJwZ1BBbHNJdFN5M2tNeHRQREZSVkpVQXE3Z01vQXZxOFg4L1VZVXU2T2J1bWJNOUVSdDdPc0p1QTFXVldabFpUejZaUWwvNUNJU1k3L0FyN1BJMVBvaG1NZC81eXMrQ05NdC9RemdoY1lFUjMrRWxRV3JWUmFrdTNVMkZWcWZaNmtqM04vZk4rN1o0MzJxMUhMN0dFL0FuSnlCTWNNNkdzb3NNcGtHU0IzSEVkL2dzQjNDZTVTQk1PbHlLSTRSVEx2Y3hCMzJRNW55TlBzNFhHUjIzU0hDYVlZUVJYK09qT01kWnVSRk81REpRWkp5UENZbHZYaVArdmNhWGt6dGYrUkRuQUlFYzBMK1A5cjdFYVZiS0YyN0VHK0ZNcXk2WGhZQVFEaVFKTjR0VDdxRGxUeG1YNHl6UE9CQWhiZ1hJdko3N2FiendmTDdHZ3lRdzlnc3ZKYW9LaWVHYzcwUUxRbXA4anNPRUFLYjVMM3Q5OWpjL2paNm5qNU9iZkUyM1hTck5JOGtJdEg1K3B5bE4wemJYb21NOUxaRGFpN1MrMk5iNkl4OWJUeDV1Wk42UU9MN2JOd2dzbWhFTURZSlVzbkFLdVQyYjNIN20zMnNYaFAzbVkwSU5lcE1uNUNBUE43SmNVM1hpaEdUaFRMcUJxL1lDeDF4dnRLQ2J6eXpoczIzSnEyR1lpM1pvRkc1b0NGUWZZTjR2M2JDWE85UFlvL29xWVc4RmxXYUt6QUdCWVpNZzFkZ01RN0ljTmh3Q28xSGlTcmV0eTN0YWVkQXlsa2g5OGFpc1VoZGo0U2h5ZXphT3kydmwvbmZ0OGRHenBUYWRrN2loVVdoOVBiYXRzV2VielEyU2pBSVdNa0doVWVDSlhEaFdUM1Nza2FEMVVZSlV6d09XdnRINnV1OFV0OTdub04yZWpaTTdYQWllb3hvaE1KdEVVd1lieHhwSWpxVUZtaUxTNTRscjlpSzJOOVhZSUtXWnVkTElkNVYyZ0t4UjB3N2J0ODhSMjR0Z201RHBEVXpSZHlSampNeDE5cUsyTTJDT21zK0IvT3hZRG9GZVF0ekliaWxCMXh0TzVMdWQzY1p6UXhzYnptQXFHcE9oSWt2TUx0TzQ5RzA0SUVEdFNjQnNpekNRMjh3UFVqdDN6ZDdDZVlnL2EwbzMxL3FqdUZ5em05dXIyTk1Vd1p0MTZmOWR6eXk2OCtyNm12TFkxdFJSWVZ1ajJMR2VQR3NpMzg4VStVNVRqVGVnM250YTJGeHFmZVRqaVp5NGdkd0FsaDVyaWk2NFVrN2NRTnVQczZYZXdnM2JndFlmRU5zY3hkUVB6a1NlMjVidTIyRnY0MHk2LzM4bzZRUUZiY0d4Qmprd216NVN5ZElOeE15VklGM25GbGhqNzJtVGViUHhSN3I2dmh1aWpkWVR2Qm1ORVdsTkhLdnJQVzNzMWRPMVBUNElIbW9NbG00SVBXdlNEUWVCVEd6SnAvc3FYS2taYVErM1M2U0txNkZFRm81cTNBNURYM0RORlZ2Zk1VZXhXOGgzdU9nZXp0cmw4ZFQybnRiWEM5dnFlZ05wdXg4RmVzYWpNWmx1OXdUNnVnRFZzVGMwYlc5b2RVdWZSdklTUm1NYUw5N1E5THhoUTgraDBnMnAzWUUxL2d4RHczZm9HYlpHbTVmK1lHbUhML1RNeEtpdnIzVEpFSjREK1E2cTdRSTl4Q2ZyaWUyaElxOGNhNUM0a2o1MXpOSFNEZlhOYzlCZER4VlpBS1pJM0lZaHZFakdteXMxNTNBVGV5TkwrS3dWOG9UZWQ2ekJSbE9ieERISG5qMlJjMWNTaVJ1TlBhVGVlNjVxK0RDODlaRHErMGlSZmEwdkx4MUZUbUFoUnk2MVMzSDcyVlZKNkppanBpMnRDZE94UHlBdkRYMEptWjZqekRHTkZidGZsZDhYRCtmUWJNNnB2Ulh2NTU4djQ5WWNKL2xOQWNJejBDSmhGVkNBWkt3UUE0NXlZUmoyRm83MDRnM1UzZ29ZZXlES05FVlBBUlg2RUxjMVZVL3N4dGpUSW51dEJkMWdMTFVYVGtpaXFkbGIwV3ZIOG4zWGtqTm4wbnh6SldHSjNoNERUUmxZd05Ranh4b0hUUEZBeUlmanhJY3FNYWt4Z2RsZTBBM2pvanUzTFRreFFxT0FFajBFVERjbWUvY2NVQ09XT3VlT3BmdU8yaFBzS1QzZzhzSTJSV3JRMUxGa2dSNzBIVENYY3dVUG1NMDN0Mi9NVDBCN1RrSFZEVm5RTHBEU0ZVb2R1eFFzRjI1REx3OWs5TVFBU1ZQazJESFgrVEFheGNQR2dFQ3BMY0p3UklhV3ZIUlY4b2Fuc1Fja2c4RHVpYk9pL0c0NGtZa2Jzb0Mra25CaWxsb0IrUTduSWFsZEFJa2krMVdEK3JBdmI0WU5lNjJFZWVLRzQ1YjJxQk9vcnBmWVpCSDcyVFVOd1RicEJoL1o1ZzRacWx6N1R4aHhjZEdJMFdqbG1LWGhvR1JramprUzNJYTJNMlJ1Vy9vYmVGejdkbWhrY0JPWFNLRjBQWnBCbndPNTRUWUdxV05wMUxtQ1k0b3JWKzBKem5RN1RoVUpVbnNNU1orOUVrVTBSYzVzYzBEYy9zNVoxOWFqaUhUUWJZdFFCSVppNG9ZOWdkcFBid3g4V3pMR2wxQmlQMGNkTGQxSTkybFdoTkd4ek9Ga0g1REhjbmMvS3NsdEU5SG5BczIrdzNDOXRLVmVOcFFHSW15UXdHMTRyYWR4N0ZYblhFRThnbFhqamZxbmt2RThzeGdJTURLSVJoamFKVzVJQkdEMk1sMDFNdHNpMWYwVXN4TTVqdG1VOUdpd2RLZnhzYzdsdmlncWhjQkVJOXVTSjQ1cEgrMzc4SFBZdjJOcUowemxGSENhdm11K1VLQmhET0g1VGFpeXRUZFhFbGV1MUNSdVJKbkp2ei9lYVhiWTZzQU9KMnpJeEdieEtHOGNjMDFzaXM1dis3anprVHFLcDd0emNZZzlIL2E3VzlhbXM3M3ZnQVNwUmc3VnRZL1VsMzNzSDROWGFUUDNiRTBxcjdlQ0QrYzZYb3poNzR0SEJxUnM3eFBHR28vOHRzV2FoUzJ0UlVkOThiUm9SR0RrRUJobzN1YzkrRk4ycUhrRHhoSzdBY3V5aXVZOVAzUnZuNVJ1WUlkR2JGdE80amFNZ2lZRm9CcSsyOWRqUE5HU0U1eFlQNVhNTlI5T0dITStnUDliN0tHM3g4OE04QjlpNzBVeUNoU1NOK2M2OEovc0s5bEFlaTZvTGZzajRxckdHMUxieGM2MlcwdzR0MFdmc2dSOTc0UGhSRjY1allId0hIUnZkMHlLNHBGdERTTEgwc2Y3WncvZTZoVGtMK0cyVFJuWFBGbmF3ZlY5MjJGUHNDVnZXZDMvZURmUHU3ci93ckVZd3ptS1gxdnlpZE0zTWhybjJsdlhlMUs2eGZPa1cyaEtITkQ0QUdFN01NN2o4MkM3N1g3UDhGZTVORzZQVXh1azlnclVPeVRGYVdoSTV4aDRQVjdMSDJGL1JtRm9NRDljd3BxeW1xQllxQlBZR0M5Y3RmMW1tNnVsSFJrYmJBNlcrQ0ZoVE5VSWV4a3lqYzJReGU5NTdKYzZHUXMwZHdwWEVxN2dHcXNraU4wWUVOUWJFT2Z0SENQL0RBWUN5bmdQV0pjREV4VzJwVlBpeFdKb09CRnlXaTFXQ0ZsTFV3Y01nNDZ4N3NQWTJLMUxoaGFyeENZTTE2d1JHWklCUVNGaEdQcmR4RWZ5bDY2VXRiUytYRGdUTVhHamtXQ2I2MnhZWG90UVJZVnQ2bVI3WGJqU09yUEQzaHRZVmMra1RpaFJwRHJ0NHVjUXQ5OGZSOVVxdDhvaG1KOUt2R3hwcXBnNERXcXpsLzkxRHFibm5qSnlVMklWWHNid3ZpOFh3R3dLVHRBTkJwYnREYXluNEt4eXIxdzdqUUZ4cUk5RDZNMFVlWTNNdHNEd3h4QytKMFlDR0xaVHgvd2dQdnFWdU9neC9FNXM2ZVZxL3JPandSSkl4dUtJcjFGTVAvQ292TVRGY1V0N2dLdW5oKzVsck9zUGFCVktxbnQxcGNIdmxQZkI0b0IzTkpjaHRlM1lwcGhweXUybFRzYVZ5aWFORnpuT0x0RmpSWS9keGtoZ05jcVJPNmo1alExTlR6VFVXWUVtdlN5bWRPdldhR1diSTFMaDU0a1RWR0Zpc0VTV1RqNmdIQkVOWHlUMW1zT3dTVkFmTFNFek8xeUFqYjl0NkZTUHFQOWk5TFpGNVBVMHhxQ2lBdUVyMnhwUTZqTnhUS2VhbHZhTkVVZnFDWTZGZkR4WmxTN2Q3dXM1a09lTzZmaklYQXNNNmxSL0NSc2xOV0VoM0NqM04yVE5tYTM5K21MYlltbHdJTHFxVVpVWDJPWW9wZlhNUzJpRVY0L2FTZE1LN3RMMkJhcHhWSndmd3B2Qi9LV2E2VnFJQVpNMTlEWlFNajZpaHd2SDBoa1ZwK09IWVhZTGkyYmlGbTNwNlZCakR0d1FGWlJlSytGSmViSGZIeUoySUxKMGNscmk3UFVRUnBsdGpUYlRDcjBjQmp0NmNXWlhadmN0RldGcm52cmpRTzk4QWZXN1Iya0pxajBCOU05U0p6MnVQbEs5bHFiY242VW5OcWVuTjZINjB0SjZjdUdZVG9LN3A2bnc0Ty9UOUw2bG5qdFkrUmI5WnhTcjRsL1dQQVM3YzNkNWJrbTVMc25kcm8xTU1YQXNiUnR2NDhxWjNUZU52Z2RLazUyL1g4SzJ1R3VxWG9aVXZiQk5Jd1JteHBxNTZLM251MzA1dHFjSGlqYlorVjhzejlXSE1lUlZVMkU1L25DbUJHOVBleU1qYy9iblpsc3lVMWxxZTRNVS94QnpWODZ5cmN3UDZYUjNGcTBQUzRPS0xmYytQcFFjZS85djA4SHBlV2VsZ1B3bm1sVTV6azZiVlIvV0FXcDcvbzNEV2VaeXluTVlXT2d5YzlTa0s3TGFRMjAzSEV2YmJrajIzYkM1UkdwWjgrOGRvUHJFVllVRmxMd2xVTnRMc05sMnRydEhUaU93b2ZzdzBzZXV0RTdzeHJ5bFBUWlpWNTF4cUl1ODVNQm5uZENnSFAvejkzUFkrTGp2WUlwK21kL3pEVkJXM3RCOHlqUUZOUnpKRURSRlhFOEx3ZE1DL1E0WHNnajdNb0hCTmNlS3N4ZkJtQmh6OHFBYmJXMHFqbDYyM2ZwenAwNDB5bGRvd0swMFJieTk5cW5MUUx6VzRGcGg5M0x5M25iT3U2MHZFOHJGQmd2YkdqUTF4Uzlzc3prZm0rc1ZVSHZQeUJTOHA2bWRhTXBnNFRiR09aVHVjeWdaYnpBMEJPMDRjVk8vTDExank5UExnRHhOQ0ZYZ256cm1xSENzajNwaVJxQkVJd0hTMmxVNFBFY3E0Mks3dW4rN0QvbGU2L2RFdC9FaGVhaktmemowVkxvZjZ4QWU3bGQ0NU5sQnZNb3hyOVdjbHJ5Q3g4bncwYkhrekcyUTNER2J3c2RnUnEvM2ZienpIa0s0ZlZab05CSGVheW9GWHAxMXpVZkthYTIrSTJJeTlYRVZyR09vUHU3T0xhMTFNMkNPL0syODZyakRzMTJOMXo4bUVwcFM5aktSUkFTZ1ZPSW1QT29YSFkrdDhsVkZwcVJqVHUyaVBXaEg0L2FBOXhkN25wVDgvYnY2bmVWYTIzc1hhN3BkRGVVVFc4bzN5QlNXdS9OVUpnTjVBOVRIWWpSMTZETnYwTmRablhENktlVGxmaXF6K2ZhVHNTTXNtUjhsL25LYzRJckVkODNWZVh3RVZlSjRidU0vMDRldDJxTWlPM0hEVVlaTS9lU1RUWDhPekpHZ0tRUEJOdUdGZW01UUV0WGd1SzhBUTBSb3ZVcEppSGIwcWFSMlZNTTVwdStqa0N5UmRiVW45c043c2hmVzJaUTRxUCsxTmE3NC9QaVQ2RlBTOTYzejliaTZOdWNRQjkvRTErbU9kRjdIc1k4S2wrL3FKZTdPTG91TGFzNy9acUZ6K0F5aUdqK1gzZ0FvYUg1L09TRlpKNlIyajVPWGUwYzlFYW50alMzMU1sWUlOZXlpVXFBdVlVaGFydFFVYkhNOWRpVmRScGEraE5MSWQxV2orSDVDTzNxenpUVXhkdnFHUmxpeDFaVzhzLzBrZU12emROVll1V3E3NlpyR0FtMkxrNk04U1BPaVNSWXZJUjFIM216cjZkeUhoMmM3ak01dHk1OVVjOGZ6S1ZHOUhFdXJMY2Ribm5KUlhTVWJHQmtyaHF2emdlaW9pS0R1ZHhmM1ZCL0REWHVTYlJLSzVheFB5Mnh4SWM1Y3N5ZllrdjkwaHZuYnp3aVlYUmpSL3JYR0x3Rlo0SXp2Zk9WZDdJTmxFQzlTdnNQN0dKRGNML2dhNzZieEhFZDhad1pJaG1zOGpNTWtqbkNVMHludjlEcktRUkRoZEh1Wnh0RWdkdmZEeXhlYlFoemw1WE12eFRnUElvK0pJQ1RtYTd5ZkFMNlRwd3RjNDRQSVMzR1c2ZkVpeC9zbHRqZlptejYvMXZnNVR2TDlzekR3VWxDK1pyUzlFN3R2R09iYnNVbU1TckZKbk9aODUxNm84U21JVUJ4T01FenhZWmtVSnlTQUlPTTdZbzFQajZSbk9GMEc4UEN5VXc2bzd1VnJUamxJUFp4LzJhNU5WMS9GNlp5YWdrMStyL0VaOUhFSWR1OHN6UUpDZDBFdlNzdk5BbzhhZml1eHRBRVRJTDdYK0JCRXdReG5PZC9oNi9YNmEvUVBiaEl2VW9nNzNBcTduODY1OG10MGVHV3F3eVV4Q1dEeGFTbStSdk1nUWgzdVM0d2VnaXhkc0krTzVRWHljUDRhN2Q3cDZyeEdIRWRaT0Z1OGZndHc0MDZZdWFCRjc0TW9pbk5tNVl5TjQ3aDlFTndnSEdRM1FmeHBQL2ZhZ09WT3NWZGVmT1d2alhKQmh1dmZYSXU5UUZaUDhUSTRXWklBRjVQclNwYnpLcHBVOXNtL1JsbUNJWnNiZ3ZWTEJKWWdJTUFsdU1PSjlHYUdDWVo1bkc1WEQwRU8vV0ZWSHNlQkpLbm8vUmMwK0F0K1BqaTRqT2xyUHYxaGpzenlOSWk4aDUzQW5LSUZmUmpGZVQyTDYxbXAxWS9kM0g5cndQNHRwbGNZVGoyQjVHOFByYjJvWGRhZ1QxamErUEdiK2k4TnFSOW84a21aU2YvMktMbzhLay9CYkJiQWN3dGNOVnVPNmVDdnI2K3ZmQm9URWk5eSttZUgzV0JXWlpmMFYyWEIxMWUrUm4vTjBqaGt6eGtUWUd0c1hYZDhOL0ZCaHZjTHpZSW95SHlNOXN1aytQY0Z6dkw5Z1B1N3RnaEZqTytoSUxWdUc5STlsdUFkbEZxUzBKN2R0dUZoWWdJZ1BxaWJnRVZGaXBEUjMrOXNYSmFRSUplTHZWTHY3MGVaOFNRSkhpZThQeDFzSEVkNTJjN1ZkWGJWNGU2RlhmNDg4Q3Q2bDk3L2tRSDQzODU2L2dOOUM1SWtxMURjaDMyeDhaMCtQckljU0pLYitjTEZhWVJ6Zk1tOTV3Tyt6NzNmdE5SL1RxaGRSTkt0aytvK3lIdzZkaWwyMmczaDd2NU9hTFJ2WFRoRERmQlJvUDBRSnMxeE83VjJVcXJ4UVArUlk0bm5NditTVkxiUW1UdlpZajZHODJ3UmZpcHBHWjNjYnQ0MzdxSFVGbHRpbzNuWHdnaEliU2kxMnk0UWdDRGhob3ZGbVloYkVteWpHYmh2eis1YmQ3ZU5XVXU2bjkyRHB0akVPNUY3eTVaS2J3dnlxdkE2ZCtMejhsOFFBZzkzMkhkd2JrZ01BZm5rTHJMQ2pkY2Q4V3pZbHdVaFgxaFIyZUZHZUluVDZnZ2NMVHZWYXlyeGF5bFNmdXgzRGUzNVJhOXhyTlhRNGJhOWhmZnFCQmlISVlqUTJTS1pmM3FuRGsvdi9IRjhnK04rNGY2NWw4cjl2NTg1bUlMTXh4bjNLL2ZISDl4WERrTS9aaXlaVzRHQ0N5SnVGZVErOTA5R24xLzVmNVhQSWZNaWwySUFmZllsS2hvODlQUndyd3RCYU9CUENDOC81VGdOZzRpNXVrNWk3MThjWGdjNTEvZ1g5LzR0bFh3UWVWdUZNb0p4d2pWYWd2RGhwSis1VlJwSEh2Y3JVMEJxbGI5TFpjc25XOFh5TVBrVVJBaXZiL3c4SkZRQ0d5TmVmbjRxTTA5Qnd2M0U5aUg4eEUwZjlhZlRFWDZlSjRpcno3aDZ3cENicS9zY1hYU3JGN2NDUVY2ZGsyS0FnZ2huMlpjMGRuR0grMG9YVU9rSitKcnM0Zis5eGlVNERXSTB3VENPVU5iaHhCcVhCeUdPRi9uK1Z2UElyUC9nV0o4b3piZ0lZOFFCTG93cDlITjV6QkVNMG9qTGZaQnpnRXRpeEFVWjU4VkI1TjFVRnlEQkRNTUMwZ3IvYTVMaVNSNG5IZTRyY3dmOWZ5ZjE5djM5L1NUV2Uya2Nub1VxM0pVVU9wNTFUbzEyUFFjZFJUdURoajh6LzY4a3pVVWVaeENRSVBJK0xhVmQ3dXpIYWJDaDBFRyt4S2k3SFVJUCtmK1JwWXRraVZwbnlqak13VjBYcVFsOWNFNVBQb3FJTUlqMGJVTnkyM3NLd2Zwd3AvME5yMWZlZlR0MnZBZHl2QUxGVFlUelZaek82WEdZMzVlVzMxT28vblQ2aFIycnY3K1B0RE50QWxJY1Vhc2V5T00ybFd3M1VHUGFaTFNrNlhBSXo4Q0M1T3lFK25HV3MwY2Q3aGRtaFpzc2oxT002a0pkcWd2MUxJK1RCS01ibXU1K3BlUFRCY0VISVM2QWN4eWhpdUFQTXVlQnp2STEzby9qK2RIM1VLbFBxWlQ2ZkRWelBiN0dVK1B5SGY1TGpQZ2FuNERjTHdkOXV2eDZTNlh6ZTdtUytSS2pxd2Z6SVBleXEzeE13cHZNLzBTVkxsTi94Zllwem5LUTVtZDUvb3hVN013eXd6bmNwK2p2b0JPN1BNLzlrdmsxcmc1cjNFOHJEK2RjL2Zmbk92ZksvOU44bEgrYlBPcUdwanorMW4rZVREdjN3aXZQL2NGNUtVNjQrcG9UZi9xVnIvRjRXWDRBOFF0UFpmRy9icjlGblM0aXZ2T1ZaMXZBNkRlUWw5K1JwckhIdmpLOXY4T3FiUHJuTy9zRVpQYzFZN0hHN3lPTGZadjZQSGo0OS84SkFBRC8vMmx6WFFENVBRQUE=
kind: Secret
metadata:
  name: sh.helm.release.v1.web.v1
  labels:
    modifiedAt: "1798354594"
    name: web
    owner: helm
    status: superseded
    version: "1"
type: helm.sh/release.v1
---
apiVersion: v1
data:
  release: SDRzSUFBQUFBQUFDLyt4OGVYT2pTQkx2VitHeCsyTCtlTElia0NVYmJjd2ZRcllRYWxsdUladHJQREZSVlpRQXF6Z0cwSUY2L04xZlZLRURYVzczN0hUdjBlc0lIMUJYVm1iV0wzK1pZSDNtSXhCaXZzVXZNT1JyZkJCTllyNzFtWjhFYVpiLzV1S0V4QVYyK1JZdkNWTHpRcFF1cE90SG9kbHFORnZTemVWTjQwWVdiNXJOcHNQWGVBSytNT0RxK2xLcXkzV3AyUkFsT3NERkJPZXNLN3ZJVUJva2VSQkhmSXZQY29DbVdRN0NwTVdsT0hKeHl1VSs1cEFQMHB5djBlWjhsdEYrc3dTbkdYYXh5OWY0S001eFZtNkVrN2dNRkJublkwTGl5K2VJZjYzeDVlRFdaejdFT1hCQkR1amZlM3VmNHpRcjF4Y3V4VXZoU0tvMmw0V0FFQTRrQ1RlSlUyNG41VThabCtNc3p6Z1F1ZHdDa09sRjdxZnh6UFA1R2crU3dOaE9QSmVvS0NSR1U3NFZ6UWlwOFRrT0V3S1k1TDlzNWRuZS9EQjhlTHdiWCtaTHV1MVNhTjZWakVEcjVkZGFwMkhhNWxKMHJQdVpxM1lqclNmS1dtL29ZK3Zldy9YTUd4REhoejJEb0tJUm9kQWdya3BtVHFISWsvSFZSLzYxZG1LeDMzeE1xRUl2ODRUczFzUDFMTmRVblRnaG1UbmpkZ0RWYnVDWXk1VVd0UE9KSlh5MExXVXhDSFBSRG8wQ2hvWkE1UUhtelJ5RzNkeDVqRDBxYnlmc0xsQ25rYnBtbjZDd1FWelZXQTFDTWgvVUhZS2lZUUtscSticFBTMDhaQmx6VjMzeTZGcWxMTWJNNlNqeVpCU1gxNTJiMzdXN084K1daRG9tZ2FGUmFEMDl0cTJSWjV1TmxTc1pCU29VNG9aR2djZEs0VmhkMGJHR2d0WnpFMWYxUEdEcEs2Mm4rMDV4NVgwTVpIa3lTcTV4SVhpT2FvVEFiQkN0MDE4NVZsOXlMQzNRT2lKdFQ2RFpqZGplVkdQbGRob1psSVkrN01pQmF3MGJkaWhmUFVSc0w0SnRJaVkzTUVYZmtZeVJheTZ6SjFYT2dEbHNQQVRLZzJNNUJIa0pnWkhkN0FSdGJ6QldyamQ2RzAwTmJXUTQvVWZSR0E4NmlzVDA4aGlYdGczN0JLaGRDWml5aUFKRlpuYVE1QnlhM1psekczL1VPdTFjNnczamNzNTJiaTlpVCtzSTNxUk5mN2M5czJoUHEvTnJuVHRaVTRlRmJRMWp4N3IzckxGeU0ra28xNXBxdkFEMXh0UEN4bHpydVQ0ZUt3a01sRHF3OUZqcjZBS1VjZ0lEYmR2UGxyb3pHTXFDMXVzVDJ4ekcxQTdPV0puYWx1N2JZWGZsak52L2J5RHB4QTFrd2JINk9UQWJ2cXVTT1F6RURFcUl6bk1GckpGM3Y4cTh5ZWd0V1gwZmh1NUs2d3JlaFBxSXRDU08xZmJ1Vi9iaS90d2Vid1hQcmZmbk1FU2VOVzZIL1VBaHR1VFRmUlZRYWtUYTdkWGNWY1hGUUNJelJ6V3VCcUV2UUhQQjVuZk1ZUXdMNVJvWDdkMVpPOTJmNnQ3VGVucGhXMjJ2TDYzMzAwR2VjV2VNSDlkN0FqMWRRT3JJRzVpMk43RGFwVTBqWlk2aUVmVVhiMkI2M3FDdTU2alREcW5lZ1RYNmlFTERkK2dadG9hcnAxNS9ib2RQOU16RWJrOWY2SkloUEFUS05WTGx3cjJORCtZVDVVRkhXVGhXUDRHUy91aVl3emtNOWRWRDBGNE9Pb29BVEpIQXVpRThTY1lMbEJwVHRJcTlvU1Y4MUFwbFRPODdWbitscVEzaW1DUFBIaXM1bEVRQ281SG5xamNlVkEwZmhWZWVxL3ErMjFGOHJhZk1uWTZTb0VLSklOVkxjZlVScWlSMHpHSERscGFFeWRqcms2ZTZQa2RNem1IbW1NYUMzYSt1M3hOMzU5QnNUS20rTzk3UFA1L0dyU2xPOHNzQ2hFZWdSY0lxb0FESldMZ01PTXFKVWRpZE9kS1QxMWU3QzJCc2dTalRPbm9LNktLM3NheXBlbUxYUjU0VzJVc3RhQWNqU1o0NUlZa2V6ZTZDWGp1VzcwTkx5Wnh4NHdWS3d0eDl1UXUwVHQ4Q3BoNDUxaWhnZ2dkQ1BoZ2xQbEtKU1pVSlRIbEdONHlMOXRTMmxNUUlqUUpKOUJBdzJkamFtM1pBbFZqS25EdVc3anRxVjdBZjZRRlhacllwVW9XbWpxVUk5S0J2Z0xrY0szakFiTHpBbmpFOUFPMHBCVlVZTXFlZHVaMjJVTXJZcG1BNWczVzlQSkRSUFFNa3JhUEVqcm5NQjlFd0h0VDdCRW15aU1JaEdWaktIS3JrQlQvR0hwQU1ndG9IeG9yeTY4RllJVEJrRG4wbTRNUXN0QUx5RHVPNWtsd0FpU0w3V1lYNnFLZXNCblY3MlFuekJJYWpwbmFuRTZRdTU5aGtIdnNSbW9aZ20zU0RkMnh6dXdoVnp2MFZTcHlkVkdJMFhEaG1xVGdrR1psakRnVlkxemFLekcxTGZ3RjNTOThPalF5dDRoSXBPbTJQUnRDSFFLbkRlajkxTEkwYVYzQk1jUUhWcnVBOHJ2dXBJbkhWTGtQU0I2OUVFYTJqWkxiWko3QzNNZGE1K1NnaTdXUmJJeFJCb1pqQXNDdFEvZW4xdm05THh1Z1VTbXpIcU1NNWpIU2ZSa1VVN2E4NUdHOGRjbi9kemJkS2N0dDBhYnRBbys4Z1hNNXRxWnNOcEw2STZpU0FkYTk1UDRxOTZwZ3ppRWV3YXJ4USsxUWlubWNXZlFGRkJ0RUlRN3NFaGtRQVpqZlRWU096TFZMZFR6RTVXTWN4RzVJZTllZndNZDZYdWR3WFJhVVFtTzdRdHBTeFk5cDcrOTU5Ny9idm1Ob0JVemtFbklZUHpTY0tOSXdoUEx3SVZiYjJBaVZ4QWFVR2dSRmxKbis5djlQb3NKYUJIVTVVVjRqTi9GRlpPZWFTMkJTZFg3Wis1N3ZxTUg3Y25JdWQ3L21vMTE2ek5wM3RmUU1rcm1ya1NGMzZydnEwOWYxOThDcDFCby9tcE90MUYrajJXTWFUUHZ3K2YyUkF5dlkrWnF4eHoyNXJySm5aMGxKMDFDZFBpNFlFUlE1QmdlWjkzSUkvWlllYTEyY3NzUjJ3S052UnZJZmI5dFY5cHgzWW9SSGJscFBBdWxIUW9BQlV3NGM5UGNaakxUbkFpZVY5eVZ6endaZ3g1eDM0djhTZSszTDNrUUgrYmV3OVNVYmhodVRGT1EvOEIvdEtWb2llQzZyTDNwQkExWGh4VmJuWTZIYU5DY2U2NkZHV29HOXRNQmdyQzFqdkN3OUIrMnJEcENnZTJWWS9jaXg5dEcyNzlSYUhJSDhLdDIzS3VLYkozQTdPNzlzT3U0SXRlZlBxL2tlYmNkN1ovUmVPeFJqT252L2FraytjbnBGUlA5ZGUydDU5cDEwOGpOdUYxb2tENmg4Z2xBUGoyRDkzdWx2djl3aC9PNmY2YlhGcTVhcmR3dTN1Z3VKamFFakhHSGplWDh0dllYdEdVV2d3TzV6Q21qS2JvRmlvRTFRZnphQXF2OWptWW01SHhncWIvVG0rVFJoVE5jSnU1cHJHYXNEODk5ajNTNW1NbVR0MUNpZ0paM0NOWlJMRXJ2ZUoyKzBUNStVWUk3OEdBd0ZsdkR1c3k0SHBGcmFsVStMRmZHZ3dGbkthTFZZSVdWTlQrd3lEOXJIdVRkL1l6RXNHRnN2RXhnelhyQ0Vaa0Q1eFE4SXc5TjNFUi9MblVNcWFXazhwbkxHWXdHZ28yT1l5RzVUWElsTGR3aloxc3I0dW9MVE03TEQ3QWhiVk02a1RTaFNwVEJ2LzJmbnQrLzJvbXVWV09RU3pVNG1YVFUwVkU2ZE9kZmIwVDhkZ2V1NHBJemNsbHVGbERPOTdTZ0hNaHVBRTdhQnYyVjdmdWcrT012Zkt0VlB2RTRmYU9FVGVwS01zWFZNV0dQNFl3bnQ4SkVDaG5Ecm1HLzdScS9oRmwrRjNZa3RQWitPZkhmWG5RREptZTN5Tll2cU9SK1VsTG82YTJpMWEzTisyVDJOZHIwK3pVRkxkSzVUNnYxUGVoNG9kM3RGWTVxcXlZNXRpcG5XdVRsVXl6bVEyYVR6TGNYYUtIbmYwR05hSEFzdFI5c3hCMVcrc2FIaWlyczRTTk9scDlraTNiZzBYdGpra0ZYNmVPRUVWSnZwejE5TEpHNVFqb3U3clN0M0dJR3dRdCtmT0VWTTdtb0dWdnk3b1ZJK28vMlIwMTBuaytUREdvS0lDNFF2YjZsUHFNM1pNcHhxV3RvVVJSK29LanVYNmVMd29UYnJlMTBPZ1RCM1Q4VjF6S1RDb1UvMDVxcGZVaExsd3ZkemZnQlZuMXZycmliTEZ3bUJmaEtwUlhTK3d6V0ZLODVtbjBBalBIcldEb2hYYWhPMFRWR012T2QrNU40UDVVem5UT1JjREppdm9yWkJrdkVVUFo0NmxNeXBPK3cvQzdBb1ZqUVFXc25TL3l6SDdNSFFMU3E4NzRVRjZzZDJmUyt4QVpPSGtNTVhaeWlFTU05c2FyaDRyOUhJUWJPakZrVjZaM3RkVWhNMTVhSThkdmZNRnQ5ZmVDMHRJN1FxZ2R4UTY2WEgxWGRWcmFwMmJvL0RFeG5UMUJsS2ZtbHBYS1J6VFNYRDdNQlR1N0gwWTN0ZlVjd01yWDZML2pHSlY3TXVLaDJCejdrNlBMU25YcVhYWGM3dW1HRGlXdHZhM1VlWE1ib3RHNzRIU1pHUHZwMUFXTjBYVjA1Q3FGN1pwaE1ETVdESFhmZW42c0tmRTl1T09vbzAzOWhmTGMvV21EM25WVUZqMjM1MHB3ZHZTM3NqSW5PMjVXYWZNZEMxVlhya2RmK2R6Wjg2eTNabnV3dW5tTEZwdnBnWVZYVzV0dkVzNXR2WmZoNFBEODg1U0FlVXJpbFU1emc2TFZXL21BYW84L2NMaExHTTU1VGtNTEhTRkdXcmNGbG51b2NwMXg5TFdHMUo4R0RibXJscm0vRnNEcUQ2QnFqQkRramNIcWp3SHEzVmx1NzFuTklMcXVvOGlmUVNsWldMWHAwM3Ryc0dxNm94RG5lUWxPejdyaEFibCtCL2Z6MkhqL2JxREtmcGxmTTlYb0xQd0J1WjlwblhjdWlNWmd0WVJsNCtGNEdtQmZvMExSVVE5aGFEZ25HSEZ5Wk5nakkwcHVkVU5XWHNVaDAvcmF2MnhVY2NhNVN2VTRSWmFSN3c2OTlTbEw1NHJjQzB3UEIyODE1WHpkdlBUbUhLeC9zeTIrZzJ0NHhlMjJaaU96T1VDcU4wSDF4UzgrMGM3MFRyOUdheVBjaVRkNUVneVhsQm9DTnArNEtaMm4wTmp6ZE5MaHp3TUNGWGdmM1RNWWVGWWI5WEVqS0FURFFWRWMxZGgxKzZxakl0dDh2NzFQcFFicmRjVllmMU44bEJkLzNaWFUybS9MVU80dTEvaGtVY0g4U3pIUEpkeldzb0M3UWZETzhkU01sZ251V00yaExmQmpGNXY2M2pITllSdzNWWm9OQkRlYUNvRlhwMVZ6WWVkdzF4OVE4UVVhdU1xV01kSXZkdWNXNXJyWnNBYyt1djFxdjEyYlpzY3I3ZFBKTFJPV2N0MEpTS0FUc1Z2d3IxNjBYN2ZLbC90S0pSMFRLbGV0RnR0cjk4VzhQNWt6Wk9TdjcrcTNsbk90YjUzTXFmYjVGQStzYVY4NVpyQ2ZIT2V5bUNncklCNlZ3d2ZIZHJtOVhzNnl4TU9uMEtlcnFjeW5hK2ZqTzFoeVhRdjhKZjlCQ2dTSDVxTFkvOElxc1R4V01kZlU0ZXQ2cU95ZGdMRFllYWErc0dUVFg4S3pLR2dkZnFDYmFJVCtWeS9KS3JCZmwwQmhTNmgrU29sSWRyZVUwbHRMNGR6VE45M1F6SjNyYk0xc1c5ZWt6MHh6NnJFUWYzUHpYSEc1dnRQb2c5SjM1Zk8xOTNpM0ppZEgzd1JYeDgzcFBNOGpyMlZ1THlybHJnNXU4d3ZxakgvaTRuTzdobEUxWDlPdlFGUTBQaitkRUN5RGtqdEZpZFAxNDY2b3F2S0sxdnFaaXdScXR0RkpVR2RvNUEwb2RRUWJITTVncEt1dUpZK1I5TFFoNnBSdkovUURsOXNjMG1NamJ5aEVWWjBkU2J1cko4RXIzbWVyaG9McU1vTmFCb3pkNTJjN01WQkdoZE5NbnNLYVQveVlsdjN4emJjdFcwd09yY3RmMXlOSFErSFJQVzBMeTNXSEc5K3lFVjFsYXhRWkN3WXJrNzdvcU82eEcyL083bW44aGd3N0VxMlNTaVdzem90MDhVSlA0Tm1WN0FsLy80STg5ZlBDSmhlR05IK3RjYlBBWm5oakc5OTVpSDJ3VHlJWnluZjRuME1TTzRYZkkySGFUekZFZCthQUpMaEdvL2lNSWtqSE9WMHlDdTlqbklRUkRoZFg2WngxSS9odG52NVlsT0lvN3hzOTFLTTh5RHkyQktFeEh5Tjl4UEF0L0owaG10OEVIa3B6akk5bnVWNE84WDZKbnZUNTljYVA4Vkp2bTBMQXk4RjVXdEc2enN4Zk1Fb1gvZE5ZcmRjTm9uVG5HL2RDRFUrQlpFYmgyT01VcnliSnNVSkNSREkrSlpZNDlPOTFUT2N6Z08wZTlrcEIxVDI4alduSEtRZXpqK3Q1NmF6TCtKMFNsWEJCci9XK0F6NU9BU2JkNVltQWFHN29CZWw1aWFCUnhXL1hySFVBVnRBZXEzeElZaUNDYzV5dnNWZlhGdzhSMy9qeHZFc1JiakZMVEQ4Y015Vm42UGRLMU10TG9sSmdJb1BjL0U1bWdhUjIrSSt4ZTV0a0tVejl1aFltYmtlenAranpUdGRyZWVJNHlnTFo1TmZRQmtoSUU1QXMwSHZneWlLYzZibGpQWGp1SzBUWExvNHlDNkQrTU4yN0xrTzg0MWd6N3owekovckJVR0dMNzQ0RjN1QjdDTEY4K0JnU2dJZ0p1ZUZMTWR0SmFudU1rc3dZdU5Dc0h5S3dCd0VCRUNDVzV4SWIyYVlZSlRINlhybUVPVElIMVRYNGppUUpCV1p2M0wxUDJIZm5XRkxYejVueTI5bXdDeFBnOGk3M1N5WVU1U2dqVkdjWDJUeFJWWkt4WC9UemYySWp2cGQxTjVoMkhRUGt1L3VWdHVsTnBHQ3RyQlE4ZTAzOVFPNjB6ZFU5N2lNbk4vZGcwNzN5bE13bVFTSTlyb0N1SDR0VENCb251K2U1U0RIdFBQbjUrZG5QZ3RXT0tOL3ROaGxaUUo2ai80UUJlSC8wdDgxK3FPaTRFMTdvMngrWmUwdURrSGs3dWE3M1pJa3F0U0xnK25GMm9rK0IwdUk1Y1JwVEVnOHkzY3pNOHR2aGRnZnhFWk0wampjdHU4dlhNNjRkcmFLSklrUE1yd2RrODZpS0lpOHlvRGZaempMZHh1L210eEFLTHRZdXBGRkRLK3VJWkpFTEVIWWxFU0FyM2VTSkFEaHF1QngwaTVuYVFqcjlsbGxXU0hicVROTFNKQXJ4VTRrOXZDUHRiK3lTTFdKN1FkaGZEOWtmL0hZSERzT1paVWJ4NzFnVnkzdVJ0Z3dnQjA3cEhmcC9XOTVuSDVrenZiUDJYVmZjZC9CcGlCSnNnb3gzNTNzZDlwMlQyTWdTUzZuTTRqVENPZjRsRm1QTzd6UHJHOXE2VC9IdlU3R2dyV0JMbnlRK2JUdlhHd0pzaXpEcGp4cG9CdDRWWGZsdDREakwrZi9ITGNSYWJOQzFRL29GOWxmN1hpOXIxNlJUWEprUmphUmo5RTBtNFVmU2pKSkZTUTNidW8zU0pMRnBsaHZYRGV4Q3lRWlNiSU1nUUFFQ2RjaEZpY2lia3BJZGlmZ1JwN2NOSyt2NnBPbWRETzVBUTJ4Z1RlMjJHcTBGSGhkT3FndWZzRWQyTHI4Q2tMZzRSYjdiNkZMRWlOQVBzQlpWc0I0MlpLT3VuMmFFZktKcGI4dGJvam5PSzMyd05HOFZiMm1LMzR1bDFUdWVtMURlM2pTYXh3cmlyUzRkUlhrdFRvQXhTR04za2VUWlA3aG5RdDBlT2VQL1JzYzl3djM5KzJxM1AvNW1VTXB5SHljY2I5eWYvekJmZVl3OG1QRzdia0ZLTGdnNGhaQjduTi9aNlQvbWY5SDJZNllGYmtVQStTemYvZWlqa05QRGZjOEU0UTYvdURpK1ljY3AyRVFNVk5ma05qN0I0ZVhRYzdWLzhHOWZra2tIMFRlV3FDTVlKeHc5YVlndkRub1oyNlJ4cEhIL2NvRWtKcmx6MUxZc21VdFdCNG1INExJeGN0TFB3OEpYWUgxa1U2M0g2NlpweURoZm1MN0VIN2lIdS8wKzhNZWZwNG5MbmN4NFM0U2h0YmNoYy9SU2RkeWNRc1E1TlV4S1FadUVPRXMrNVRHRUxlNHozUUNsWjZBejhrVzhsOXJYSUxUSUhiSEdNV1JtN1U0c2NibFFZampXYjY5MWRoVDY5ODRWdEZLTXk3QzJPVUFGOFlVN3JrODVnZ0dhY1RsUHNnNXdDV3h5d1VaNThWQjVGMVdKeURCQktNQ0VTcFRrdUp4SGljdDdqTXpCLzI5V2ZYcTlmWDF3TmU3YVJ3ZXVTcmFKRUk2bnJRT2xYWSs3dXg1TzRPR3J4bi9ad0xsTEk4ekJFZ1FlUi9tMGlaZTl1STBXRkhvSUo5aXQ3M3VRZy81LzRqUkVUR2ltbmxrbkdWbnFwTlVoRFljMDVHM3ZDRU1JbjFkTmwxWHlVS3czTjJSdjJEeHlodDYrMGIzUUk0WG9MaU1jTDZJMHlrOUN0T2JVdXRieXRSN2ZQekVqdFQzcjNwdFZKdUFGRWRVcXp1eXVBNGo2dzNVbURRWlRXdGFuSXNuWUVaeWRqcjlPTXRaVTR2N2hXbmhNc3ZqRkxzWHdvVjBJVnpRekNmQjdpVU5kYi9TL3VtTTROMGlFS0FwanR6S3dtOUV6UjE5L2Q0VjVFcXE5QTFNSWY3MWgwNzhNNGZ1TUNYOC9sWGtRd20rWmJIMUI3WHB2MGZCOVFmVi9yK3VQdm1qUTloL1lMSHM2d3NyK3piK0N3c3I0cnNMSzhlYStzOXh0ZmNXVitTNmNIMXpMZFRsSzRnbWJoMTg4K0xLc1ZLL1I0SGwxS09GLzQ0aWkvaS9Jc3QvV1pGRi9GK1I1ZCtreUxJZmc3Nit5RklkL3k4cnN2em9aT2t2TGJUc0svUExoUmEreHZ0eFBOMzdLQ3c2RHdYeWl5Z0k4emxmNCttaWZJdi9GTHQ4alU5QTdwZWRQcHorRDV2S3kyZW4yZk9uMkQzckRMdDFUenVEajBsNG1ma2ZxTkJsdUttb01zVlpEdEw4S0xZY0JiSk5FSnZnSEczRHdqdEMyQ2EyY0w5a2ZvMjdRRFh1cDRXSGMrN2k5NGNMN3BuL3UzbW4vRGErMHcydGMvZGI3Mkg4MkxvUm5ubnVENXFCSk56RmtwTisrcFd2OFhoZXZnUDVDMC9YNG45ZGY1QmJPb3Y0MW1lZWJRRzd2NEc4L0pnMjZsbnNVOXUyZDloVGRQcm5LM3NKYy9OSloxS04zNWFOMkFlNkhWZUcrTmYvSHdBQS8vOGdtczNrZkU0QUFBPT0=
kind: Secret
metadata:
  name: sh.helm.release.v1.web.v2
  labels:
    modifiedAt: "1798354594"
    name: web
    owner: helm
    status: superseded
    version: "2"
type: helm.sh/release.v1
---
apiVersion: v1
data:
  release: SDRzSUFBQUFBQUFDLyt3NldYZmF1UGRmUlgvTnpPbUxUV3dUQ0hoT0h3SkpFOXBzelo2VW5CN1p2bDZLTEhrc0FhRXAzLzEvSklOWjA2Ynphek5MSmc4QnBMdnAzcXU3SFQxZ1JsTEFMaDZDaHcyY3NKQmo5d0dIU1M3a3h3QXl5a2NRWUJjN2xsTTNiY2QwdHM2dHVsdXJ1MDZqMHFnMW1uYWpYcS9mWWdOVDhsV0VMZGVxVitwMmJhdG1OZXltUWdpQWd0U2crb2Z3OHlTVENXZll4VUlTdnlja1NUTVgxYXpma09USWEvbytzVU5TcjJGRDdjdSt3QzR1K1JtWWNRbWlPQWR5a0NBamdXS2dsRmU2REk4TjdNY2tsK3BrS1VnU0VFblU5NFdqRHlBWEJYdXJZbGNzYkdDU0paZmw0c0JSWkNqM2U5aGxmVW9OTENITktORmNQNVMweXNXTm8rUHozYk9LdkpmcWVKb2hocXFJRG5xM21iZDMrZm1nRjlDZ3ZaM2NwbFRjWGg4T3pudk5pOVBMdzM2d0gxdWRwTlVNMzc5K2pjZkdHc0l4NXozVHNpeXJNaUlwZlJwMXN0Y2NrSkUxUE56WkhoNHdHbnRYdzZTemJ6ZngrTTdBQTBMNzZoUVAySU9ZREJMZXo3R0xZeUJVeGlOc1lDL25QV0RZRFFrVllHQ2ZweGxud0tSQ1VhcmxUSktFUVQ3NW1YUDJsbnNsZUdHakZKZ3M5cU1jUUNZczBpd281ZGpBY1Vhd0svTStLQWVNY2hEaWxQY2xsQ1FtaTFyVGR3YnVRU2JMdlRTSmNsTDR6V1NGZTUvQWx4UFlqQWNGMjR3cit6Y3NBK2VFQlR3OUF6K0hHWmtjTXByNFJHRFhObkJlY0M4a0VwQVBFbi9tSjVKRTJIWFVaeDZCUEptUVZZU0hQTzhwTFdpU1l3TUxQNGFVVE4wbFRPaWlxK2lGZFc0U09KZEpaNmNUK2M2Ym1qOXE4ZHVyZStHTk50L051ME9CL0pncjNGeTNzc3YwY3VRN2RPQjk0bEh3YWZjZGNXai9kb2RIRjN2TlhqdTFhYkQzcG5kemZSb2ZSenpxN05WaTcrcWkzdGtQNkUxaVc3ZlhSOWJCVlMzenJrK2RkcklkM1Z6VitsNzFOQTcyNk1CamgzVzExbWxyeWVRQk8rSUhUanp3SEZIdjdKOVN2L3IrblY5dDBadlAvRjJuM1JvcFdqZlhiNjJMdmFZZ1YwZTE0NlIxZkh0OVMzM045Mmpnc2RPWVhOV29YOUxkbHFVOGU3YzAyRHZpay9Xb3MwZmx6VlZBajVOV0lXTjZQN2h4M29nRDU2M3RWMm5pVmFQNjRYdGV3TFpibnp6SGxqZFh0ZDV4MHZKOEp4S2R0djNwb0wzTkFrZGZEK2xmTkdTbjNlbGRXcGZ0YS92b3pRVzlmZnZldWd6UGRwdm5senQ4ODdEZGljSjJpL25wNWJEVHRqYzdPeDEyclMvbVhlSDRZUktwZTdQZ01JV0RqQTJjRXBhRUlDUjJzV21hWGZZTE91UDkzQWNYRGNIYm1GM29JWGphZmwwMml6Z3V5amhOL05IR3dPNnlYc0lDRjUzd1lDY1JlVjlIeVZZL2lFQjIyVFNjdVYyR2tQSU5UZHljaFV1MVRoampVbDhTb2VFUUt1OXdKWUJFVkJLK1VlSStCakNZQ3RiRlRoYy9CdVVSQWVZM2Fla0FiK1l3U0paSVV1SUJmVnpJQXErVVpQNlVJZ05mNDZYay9vS1JBVWtvOFNpNHlGYUxBaWo0a3VjVHlpbVJmbnd3endzaGttVnpNbjhuOXo5aDM1bGhpMUQwbUMxL21nR0Z6Qk1XN1V3WlNoWGsxU2JqMGhUY0ZJVlUrS2NlN2lVNjZyT292YTFqMHlISm50MnRTbGJUUks5MmRLYi8rWWQ2Z2U3MEU5VjlWbFEreis1QjY2RmtUc0l3OFJYVUpvSHFsaFY2cFA2Nlpoa3piYnl1V1kvanE2WUJGUFpEdDl2Rkl2a01RbjF4OWM4WlJiMm0vdG1XOVp2Nk5OUy9PWTFQOTJ2RjlsanZCNUFTRnN6bzdaUkZyOUt5dVVUZU50YkFMTEd3QzhJNXA1VDM1WXl5ZG9WU2lFVWtqUkhtUEMzM0Z4a1hGQ2ZlTnlkSkZoTUJKVTdlWnl4aDBSekNIMzBRY25id3piRGhlYzBBbkViVEJtOXp5L01kR3h6UHF6czJnYTJaSkJueFlWNXdubTBYVkdyV1pMOC94OVlTTTNXS2pDYXlOWnFKcE9xclluK3NVOWMwMlMvbDljVWMvczE3dEtBZjdUaXFTNWg2c3FsL3VhaGhUVXVDV2NtdlZ0WDZ6N3hmTDdtSSs5L3N1cWk0WjdBcHlUSXhWNm5QYnZZVGJidWdNWkpsbFY3Zmc1eUJoSFZtWFFWNG1sbS9xcVYvam51dFRRNFRBNWt4RWJHQ0hkaXUxV3cydlhvenJQa05iN01hTkw4V09INTRRNERRVktRcGgzay9VSDkwa2RzcXYrL21xSW1zbUZFVGlzSHZpWDY2VVZTWFNrSE5XcVBhOEoybVhiZXJ0YTA2Qk1ScCtrNno2UkdMV0E1VVBiQkRHK3FPM3d4QzBtaUdqZnJXWmpXc080MndRV3AyRGFhMktEVmFDRHdaQmMwek45R1NyWXUvSkNVUnVFaUNrQlhLZlVJM3ZMNFllZnplZFZiQVR2cVVudWgrMkVWSE1JQjhIZ0xZd0ozL3JUZytGQ3hidS92Ymw1M2ppMU1ENlNHWGl5WlRyZkU4Z3M5VGxiMVhpSWg0ZWNYMGwxZStMQzRnOUFIOVduSkYvL2NhK1RrUk1RaDBoNzU4UVE4SS9KanJZaDhOeVFnbERBMFRHYU5mZFJmUXhiOFgrNzYySXNxQitER1NNU0RsT09yV29HN2ZzcXF3RWNCZ1EwS2VKa3liMnFROCtoM0JmU0pSOVhjMC9wWklNV0hSUkNCQkFUSlVyVnZXVjVGZW8ySE9XWVR1dEFCT3ZmaGZDRnZzVEFTVGFiYVJzQUR1SzdGTXFlS2dZWnoxKzhzOFpVNHk5RXFmdzNxRnpuZFBENWNoWWltekFKa2hNak1kclpFWkkwVjBJaGNha2tUTzQrUkFnb1NCRUNjNTk4QkZENHJBbnJvQkQxa1o4c2NHeWlCUGVIQUdQbWVCY0pGdElKbWt3UHV5WEtvdHFQVVhwQ2VVdVVBTUlFQUVwVnlGZXlRNW9rQnlobVJNSkNJbzR3RktCSXA0d3FMS1BBR2FoT0NQZktwa3luSTRrenh6MFlNMmgvcWNjdDBjajhkTHZ2NG01K21LcS9yVHp1Z1VRbmRaYVkvbm5RVnYxNkhoZS9EL1RLTHNTeTU4UWhNV2JReWNhYjdjNTNueVdZVU9lc0tEN1FtSXV1VC9GVVlyaFpIU3pMbXVXV2FtV2x1S3FJM1ZjdVJyM3BBbTdIUXlCcCtNelZKeVAxdHBmc1BpUlpHK3h1Z1JrVEFrb3dvRE9lUjVUMTJGWHFQUWVsa3k3WitmbitncjlUZnBOdnRNOXlDbVIvd2U2S3M0YlJ3ejhDdDVuNEw0WU4xVkp0dW5FQmJONUFjTm8yUW9leGNsU3RrUjhiem9nQnJXK0c2eGs4bElEa3paZEZhcVRwTFlSSDJHMW9WUVRaV0xBZ2hKbjBvZEcySXVwTjV5MFFkdGc0cVFQSWZBdEV6SHRFelZkMlVRVkZTaXZWUHdXdmlTeWR3SjF1ZnMrZVoxTGpBczE5SHFid2hKRkVzWDFhejFsTllIbjI5UmV1N1orZUo1ZjdUUDJUOCt1dGgvSnJvczk3N1BQejlmbHVCbmpwbGZxRTMvSHFQbUY2cjl2MjR5KzlKRDJEOXdLdmo5RTZSRkcvL0FDWkw5NUFuU3FxYitPYTcyMUNsU3MycHROYmFzYW5QVDg4T2dTbjc2RkdsVnFjOHhTVnJsK20rWkp0bi9UWlArWmRNays3OXAwdDlrbXJTK05YejZOR2tlL3krYkpyMzBZdW1IVHBRV2xmbkVpUkkyY014NWIrRjFwQ0ttb3JuSmtsUU9zSUVWWit6aUV4NWdBMmRFeGdYUXhsY2V4czQ5d0Z0ZlI1L3c0RkczbURGZjd4WXgwTFFpWXMyMVNEeHpTczFCU0pMTGxTeXprdEttNlN3RTZaY0o0Z25KYkpwbDBBY1JHOGowRGZScUdJRkU1aC9ISnVyaVg2OTJXeC9QZGs4dk8rM2RqL3ZIWitkdXcrcGk5RVgxSWhreTc1SHo2ZzRiR0FiRk05NFBXUEhDZDVObjNIbWZZZmNCNnlOQThKSEk0cEcyOGpIOVpydGMwUThIMU5leGZrYzhmU3hkTlhBNXE5TFB1VmZIVVhqOC93RUFBUC8vYlVyMzRIb3VBQUE9
kind: Secret
metadata:
  name: sh.helm.release.v1.web.v3
  labels:
    modifiedAt: "1798354594"
    name: web
    owner: helm
    status: deployed
    version: "3"
type: helm.sh/release.v1
---
apiVersion: v1
data:
  token: bm90LXNvLXNlY3JldA==
kind: Secret
metadata:
  name: web
  labels:
    app.kubernetes.io/managed-by: Helm
  annotations:
    component.deis.io/name: web
    component.deis.io/version: "2"
    meta.helm.sh/release-name: web
    meta.helm.sh/release-namespace: stored-0-2-0-stopped
type: Opaque
---
apiVersion: v1
data:
  token: bm90LXNvLXNlY3JldA==
kind: Secret
metadata:
  name: web-4ae370fba6
  labels:
    app.kubernetes.io/managed-by: Helm
    component.deis.io/stack-version: 4ae370fba6
  annotations:
    component.deis.io/base-name: web
    component.deis.io/name: web
    component.deis.io/stack-revision: "1"
    component.deis.io/version: "1"
    meta.helm.sh/release-name: web
    meta.helm.sh/release-namespace: stored-0-2-0-stopped
type: Opaque
---
apiVersion: v1
data:
  token: bm90LXNvLXNlY3JldA==
kind: Secret
metadata:
  name: web-b9cca1fa65
  labels:
    app.kubernetes.io/managed-by: Helm
    component.deis.io/stack-version: b9cca1fa65
  annotations:
    component.deis.io/base-name: web
    component.deis.io/name: web
    component.deis.io/stack-revision: "2"
    component.deis.io/version: "2"
    meta.helm.sh/release-name: web
    meta.helm.sh/release-namespace: stored-0-2-0-stopped
type: Opaque
---
apiVersion: v1
data:
  greeting: hello
kind: ConfigMap
metadata:
  name: web
  labels:
    app.kubernetes.io/managed-by: Helm
  annotations:
    component.deis.io/name: web
    component.deis.io/version: "2"
    meta.helm.sh/release-name: web
    meta.helm.sh/release-namespace: stored-0-2-0-stopped
---
apiVersion: v1
data:
  greeting: hello
kind: ConfigMap
metadata:
  name: web-4ae370fba6
  labels:
    app.kubernetes.io/managed-by: Helm
    component.deis.io/stack-version: 4ae370fba6
  annotations:
    component.deis.io/base-name: web
    component.deis.io/name: web
    component.deis.io/stack-revision: "1"
    component.deis.io/version: "1"
    meta.helm.sh/release-name: web
    meta.helm.sh/release-namespace: stored-0-2-0-stopped
---
apiVersion: v1
data:
  greeting: hello
kind: ConfigMap
metadata:
  name: web-b9cca1fa65
  labels:
    app.kubernetes.io/managed-by: Helm
    component.deis.io/stack-version: b9cca1fa65
  annotations:
    component.deis.io/base-name: web
    component.deis.io/name: web
    component.deis.io/stack-revision: "2"
    component.deis.io/version: "2"
    meta.helm.sh/release-name: web
    meta.helm.sh/release-namespace: stored-0-2-0-stopped
---
apiVersion: v1
kind: Service
metadata:
  name: web
  labels:
    app.kubernetes.io/managed-by: Helm
  annotations:
    component.deis.io/name: web
    component.deis.io/state: '{"sizes":{"4ae370fba6":"100%","b9cca1fa65":"50%"},"demand":{"Deployment/web-4ae370fba6":1,"Deployment/web-b9cca1fa65":1},"rollout":{"stack":"b9cca1fa65","from":"4ae370fba6","revision":1,"phase":"running","request":"54f8bb9de2891eb47bc21e2bb621ae75","pace":{"stopAt":50,"pause":"0s"},"splitBy":"routes"}}'
    component.deis.io/traffic: 4ae370fba6=50,b9cca1fa65=50
    component.deis.io/version: "2"
    meta.helm.sh/release-name: web
    meta.helm.sh/release-namespace: stored-0-2-0-stopped
spec:
  internalTrafficPolicy: Cluster
  ipFamilies:
    - IPv4
  ipFamilyPolicy: SingleStack
  ports:
    - port: 80
      protocol: TCP
      targetPort: 8080
  selector:
    app: web
    component.deis.io/stack-version: 4ae370fba6
  sessionAffinity: None
  type: ClusterIP
---
apiVersion: v1
kind: Service
metadata:
  name: web-4ae370fba6
  labels:
    app.kubernetes.io/managed-by: Helm
    component.deis.io/stack-version: 4ae370fba6
  annotations:
    component.deis.io/base-name: web
    component.deis.io/name: web
    component.deis.io/stack-revision: "1"
    component.deis.io/version: "1"
    meta.helm.sh/release-name: web
    meta.helm.sh/release-namespace: stored-0-2-0-stopped
spec:
  internalTrafficPolicy: Cluster
  ipFamilies:
    - IPv4
  ipFamilyPolicy: SingleStack
  ports:
    - port: 80
      protocol: TCP
      targetPort: 8080
  selector:
    app: web
    component.deis.io/stack-version: 4ae370fba6
  sessionAffinity: None
  type: ClusterIP
---
apiVersion: v1
kind: Service
metadata:
  name: web-b9cca1fa65
  labels:
    app.kubernetes.io/managed-by: Helm
    component.deis.io/stack-version: b9cca1fa65
  annotations:
    component.deis.io/base-name: web
    component.deis.io/name: web
    component.deis.io/stack-revision: "2"
    component.deis.io/version: "2"
    meta.helm.sh/release-name: web
    meta.helm.sh/release-namespace: stored-0-2-0-stopped
spec:
  internalTrafficPolicy: Cluster
  ipFamilies:
    - IPv4
  ipFamilyPolicy: SingleStack
  ports:
    - port: 80
      protocol: TCP
      targetPort: 8080
  selector:
    app: web
    component.deis.io/stack-version: b9cca1fa65
  sessionAffinity: None
  type: ClusterIP
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web-4ae370fba6
  labels:
    app.kubernetes.io/managed-by: Helm
    app.kubernetes.io/name: web
    app.kubernetes.io/version: "1"
    component.deis.io/stack-version: 4ae370fba6
  annotations:
    component.deis.io/base-name: web
    component.deis.io/name: web
    component.deis.io/stack-revision: "1"
    component.deis.io/template-hash: v1:9307870394bcfd3a
    component.deis.io/version: "1"
    deployment.kubernetes.io/revision: "1"
    meta.helm.sh/release-name: web
    meta.helm.sh/release-namespace: stored-0-2-0-stopped
spec:
  progressDeadlineSeconds: 600
  replicas: 1
  revisionHistoryLimit: 10
  selector:
    matchLabels:
      app: web
      component.deis.io/stack-version: 4ae370fba6
  strategy:
    rollingUpdate:
      maxSurge: 25%
      maxUnavailable: 25%
    type: RollingUpdate
  template:
    metadata:
      annotations:
        checksum/secret: 95838c291613576eda29c299ba0a02e3be1f1e62c9dfa89f86743f628f8a515e
      labels:
        app: web
        component.deis.io/stack-version: 4ae370fba6
    spec:
      containers:
        - command:
            - sh
            - -c
            - |
              [ $BEHAVIOUR != crashes ] || { echo "no way in with $token"; echo cannot reach the database >/dev/termination-log; exit 3; }
              [ $BEHAVIOUR != hangs ] || sleep 3600
              [ $BEHAVIOUR = wrong ] && echo wrong >/tmp/index.html || echo 1 >/tmp/index.html
              trap 'exit 0' TERM
              httpd -f -p 8080 -h /tmp & wait
          env:
            - name: BEHAVIOUR
              value: healthy
          envFrom:
            - configMapRef:
                name: web-4ae370fba6
            - secretRef:
                name: web-4ae370fba6
          image: test.local/busybox:1
          imagePullPolicy: Never
          lifecycle:
            preStop:
              sleep:
                seconds: 4
          name: web
          readinessProbe:
            failureThreshold: 3
            httpGet:
              path: /
              port: 8080
              scheme: HTTP
            periodSeconds: 1
            successThreshold: 1
            timeoutSeconds: 5
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
      dnsPolicy: ClusterFirst
      restartPolicy: Always
      schedulerName: default-scheduler
      securityContext: {}
      terminationGracePeriodSeconds: 30
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web-b9cca1fa65
  labels:
    app.kubernetes.io/managed-by: Helm
    app.kubernetes.io/name: web
    app.kubernetes.io/version: "2"
    component.deis.io/stack-version: b9cca1fa65
  annotations:
    component.deis.io/base-name: web
    component.deis.io/name: web
    component.deis.io/stack-revision: "2"
    component.deis.io/template-hash: v1:0999b69f5c8b43d9
    component.deis.io/version: "2"
    deployment.kubernetes.io/revision: "1"
    meta.helm.sh/release-name: web
    meta.helm.sh/release-namespace: stored-0-2-0-stopped
spec:
  progressDeadlineSeconds: 600
  replicas: 1
  revisionHistoryLimit: 10
  selector:
    matchLabels:
      app: web
      component.deis.io/stack-version: b9cca1fa65
  strategy:
    rollingUpdate:
      maxSurge: 25%
      maxUnavailable: 25%
    type: RollingUpdate
  template:
    metadata:
      annotations:
        checksum/secret: 95838c291613576eda29c299ba0a02e3be1f1e62c9dfa89f86743f628f8a515e
      labels:
        app: web
        component.deis.io/stack-version: b9cca1fa65
    spec:
      containers:
        - command:
            - sh
            - -c
            - |
              [ $BEHAVIOUR != crashes ] || { echo "no way in with $token"; echo cannot reach the database >/dev/termination-log; exit 3; }
              [ $BEHAVIOUR != hangs ] || sleep 3600
              [ $BEHAVIOUR = wrong ] && echo wrong >/tmp/index.html || echo 2 >/tmp/index.html
              trap 'exit 0' TERM
              httpd -f -p 8080 -h /tmp & wait
          env:
            - name: BEHAVIOUR
              value: healthy
          envFrom:
            - configMapRef:
                name: web-b9cca1fa65
            - secretRef:
                name: web-b9cca1fa65
          image: test.local/busybox:2
          imagePullPolicy: Never
          lifecycle:
            preStop:
              sleep:
                seconds: 4
          name: web
          readinessProbe:
            failureThreshold: 3
            httpGet:
              path: /
              port: 8080
              scheme: HTTP
            periodSeconds: 1
            successThreshold: 1
            timeoutSeconds: 5
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
      dnsPolicy: ClusterFirst
      restartPolicy: Always
      schedulerName: default-scheduler
      securityContext: {}
      terminationGracePeriodSeconds: 30
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: web-4ae370fba6
  labels:
    app.kubernetes.io/managed-by: Helm
    component.deis.io/stack-version: 4ae370fba6
  annotations:
    component.deis.io/base-name: web
    component.deis.io/name: web
    component.deis.io/stack-revision: "1"
    component.deis.io/version: "1"
    meta.helm.sh/release-name: web
    meta.helm.sh/release-namespace: stored-0-2-0-stopped
spec:
  maxReplicas: 9
  metrics:
    - resource:
        name: cpu
        target:
          averageUtilization: 80
          type: Utilization
      type: Resource
  minReplicas: 1
  scaleTargetRef:
    apiVersion: apps/v1
    kind: Deployment
    name: web-4ae370fba6
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: web-b9cca1fa65
  labels:
    app.kubernetes.io/managed-by: Helm
    component.deis.io/stack-version: b9cca1fa65
  annotations:
    component.deis.io/base-name: web
    component.deis.io/name: web
    component.deis.io/stack-revision: "2"
    component.deis.io/version: "2"
    meta.helm.sh/release-name: web
    meta.helm.sh/release-namespace: stored-0-2-0-stopped
spec:
  maxReplicas: 9
  metrics:
    - resource:
        name: cpu
        target:
          averageUtilization: 80
          type: Utilization
      type: Resource
  minReplicas: 1
  scaleTargetRef:
    apiVersion: apps/v1
    kind: Deployment
    name: web-b9cca1fa65
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: web-4ae370fba6
  labels:
    app.kubernetes.io/managed-by: Helm
    component.deis.io/stack-version: 4ae370fba6
  annotations:
    component.deis.io/base-name: web
    component.deis.io/name: web
    component.deis.io/stack-revision: "1"
    component.deis.io/version: "1"
    meta.helm.sh/release-name: web
    meta.helm.sh/release-namespace: stored-0-2-0-stopped
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app: web
      component.deis.io/stack-version: 4ae370fba6
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: web-b9cca1fa65
  labels:
    app.kubernetes.io/managed-by: Helm
    component.deis.io/stack-version: b9cca1fa65
  annotations:
    component.deis.io/base-name: web
    component.deis.io/name: web
    component.deis.io/stack-revision: "2"
    component.deis.io/version: "2"
    meta.helm.sh/release-name: web
    meta.helm.sh/release-namespace: stored-0-2-0-stopped
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app: web
      component.deis.io/stack-version: b9cca1fa65
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: web
  labels:
    app.kubernetes.io/managed-by: Helm
  annotations:
    component.deis.io/name: web
    component.deis.io/unsplit-backends: '{"spec.rules[0].backendRefs":[{"name":"web","port":80}]}'
    component.deis.io/version: "2"
    meta.helm.sh/release-name: web
    meta.helm.sh/release-namespace: stored-0-2-0-stopped
spec:
  hostnames:
    - route.stored-0-2-0-stopped.test
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: gateway
      namespace: default
  rules:
    - backendRefs:
        - group: ""
          kind: Service
          name: web-4ae370fba6
          port: 80
          weight: 50
        - group: ""
          kind: Service
          name: web-b9cca1fa65
          port: 80
          weight: 50
      matches:
        - path:
            type: PathPrefix
            value: /
